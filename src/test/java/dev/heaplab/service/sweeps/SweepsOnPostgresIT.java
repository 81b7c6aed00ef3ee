package dev.heaplab.service.sweeps;

import dev.heaplab.deployment.OnPostgresContainer;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(OnPostgresContainer.class)
class SweepsOnPostgresIT extends SweepsTest {}
