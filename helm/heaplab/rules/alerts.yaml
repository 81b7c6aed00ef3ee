groups:
  - name: heaplab
    rules:
      - alert: HeapLabServerDown
        expr: absent(up{job="heaplab", component="server"}) or up{job="heaplab", component="server"} == 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: The HeapLab server does not answer, so neither does the API.

      - alert: HeapLabWorkerDown
        expr: up{job="heaplab", component="worker"} == 0
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: The worker at {{ $labels.instance }} does not answer. Its jobs run elsewhere.

      # The server counts the stored jobs for each scrape, and leaves the series out if it cannot.
      - alert: HeapLabDatabaseUnreachable
        expr: up{job="heaplab", component="server"} == 1 unless on (installation, instance) heaplab_jobs{job="heaplab"}
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: The server cannot reach its database, and answers 503.

      # A sweep counts as running while its points wait, so they are counted too.
      - alert: HeapLabQueueStalled
        expr: |
          (
            sum by (installation) (heaplab_jobs{job="heaplab", status="queued"})
            + sum by (installation) (heaplab_sweep_trials{job="heaplab", status="queued"})
          ) > 0
          unless sum by (installation) (max_over_time(heaplab_workers_busy{job="heaplab"}[5m])) > 0
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: Jobs are queued, but no worker is busy. Named heaps may leave them no memory.

      - alert: HeapLabMemoryBudgetNearlySpent
        expr: |
          heaplab_offheap_bytes{job="heaplab", component="server"}
          / heaplab_offheap_budget_bytes{job="heaplab"} > 0.9
        for: 30m
        labels:
          severity: warning
        annotations:
          summary: Heaps hold {{ $value | humanizePercentage }} of the server's memory budget. Delete idle ones, or raise it.
