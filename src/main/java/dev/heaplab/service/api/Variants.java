package dev.heaplab.service.api;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.heaplab.settings.Spelling;
import dev.heaplab.workload.WorkloadSpec;
import dev.heaplab.workload.WorkloadType;
import dev.heaplab.workload.script.ScriptOp;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.deser.DeserializationProblemHandler;
import tools.jackson.databind.jsontype.NamedType;
import tools.jackson.databind.jsontype.TypeIdResolver;
import tools.jackson.databind.module.SimpleModule;

/** Teaches Jackson the engine's families of types, whose members a tag field tells apart. */
final class Variants extends SimpleModule {
  private static final long serialVersionUID = 1;

  private static final Map<Class<?>, Family> FAMILIES =
      Map.of(
          WorkloadSpec.class,
          new Family(
              ByType.class,
              WorkloadType.all().stream()
                  .collect(
                      Collectors.toMap(WorkloadType::name, type -> type.defaults().getClass()))),
          ScriptOp.class,
          new Family(ByOp.class, ScriptOp.TYPES));

  record Family(Class<?> mixIn, Map<String, ? extends Class<?>> members) {
    String tag() {
      return Objects.requireNonNull(mixIn.getAnnotation(JsonTypeInfo.class)).property();
    }
  }

  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
  private interface ByType {}

  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "op")
  private interface ByOp {}

  Variants() {
    FAMILIES.forEach(
        (base, family) -> {
          setMixInAnnotation(base, family.mixIn());
          family.members().forEach((name, member) -> registerSubtypes(new NamedType(member, name)));
        });
  }

  static Family of(Class<?> base) {
    return Objects.requireNonNull(FAMILIES.get(base));
  }

  /** Reads a tag as any other enum value: in any letter case, with {@code -} or {@code _}. */
  static final class AnyCase extends DeserializationProblemHandler {
    @Override
    public @Nullable JavaType handleUnknownTypeId(
        DeserializationContext context,
        JavaType base,
        String tag,
        TypeIdResolver resolver,
        String message) {
      return resolver.typeFromId(context, Spelling.canonical(tag));
    }
  }
}
