package dev.heaplab.service.catalog;

import dev.heaplab.plan.Plans;
import dev.heaplab.service.ServerOnly;
import dev.heaplab.service.api.Page;
import dev.heaplab.service.api.Paging;
import dev.heaplab.workload.WorkloadType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@ServerOnly
@RestController
@RequestMapping("/v1")
class CatalogController {
  @GetMapping("/collectors")
  Page<CollectorDescription> collectors(Paging paging) {
    return paging.slice(Plans.all().stream().map(CollectorDescription::of).toList());
  }

  @GetMapping("/workloads")
  Page<WorkloadDescription> workloads(Paging paging) {
    return paging.slice(WorkloadType.all().stream().map(WorkloadDescription::of).toList());
  }
}
