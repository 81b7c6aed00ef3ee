package dev.heaplab.service.inputs;

import dev.heaplab.deployment.OnPostgresContainer;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(OnPostgresContainer.class)
class InputsOnPostgresIT extends InputsTest {}
