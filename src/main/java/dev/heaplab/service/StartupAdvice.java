package dev.heaplab.service;

import dev.heaplab.settings.InvalidSettingException;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Reports a bad setting at start-up in two lines, in place of a stack trace. */
final class StartupAdvice extends AbstractFailureAnalyzer<InvalidSettingException> {
  @Override
  protected FailureAnalysis analyze(Throwable failure, InvalidSettingException cause) {
    return new FailureAnalysis(
        cause.getMessage(), "Change the setting; docs/operations.md describes each one.", cause);
  }
}
