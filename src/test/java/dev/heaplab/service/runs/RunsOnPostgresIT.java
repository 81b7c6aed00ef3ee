package dev.heaplab.service.runs;

import dev.heaplab.deployment.OnPostgresContainer;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(OnPostgresContainer.class)
class RunsOnPostgresIT extends RunsTest {}
