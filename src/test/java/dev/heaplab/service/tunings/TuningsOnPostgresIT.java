package dev.heaplab.service.tunings;

import dev.heaplab.deployment.OnPostgresContainer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(OnPostgresContainer.class)
@Tag("slow")
class TuningsOnPostgresIT extends TuningsTest {}
