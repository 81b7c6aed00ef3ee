# For `promtool test rules`. Each test asks for all the alerts that are firing.
rule_files: [../../../../helm/heaplab/rules/alerts.yaml]
evaluation_interval: 1m

tests:
  - name: a busy service with a long queue raises nothing
    interval: 1m
    input_series:
      - {series: 'up{job="heaplab", component="server", instance="s"}', values: 1x60}
      - {series: 'up{job="heaplab", component="worker", instance="w"}', values: 1x60}
      - {series: 'heaplab_jobs{job="heaplab", instance="s", status="queued"}', values: 9x60}
      - {series: 'heaplab_sweep_trials{job="heaplab", instance="s", status="queued"}', values: 900x60}
      - {series: 'heaplab_workers_busy{job="heaplab", instance="s"}', values: 0x60}
      - {series: 'heaplab_workers_busy{job="heaplab", instance="w"}', values: 2x60}
      - {series: 'heaplab_offheap_bytes{job="heaplab", component="server"}', values: 80x60}
      - {series: 'heaplab_offheap_budget_bytes{job="heaplab", component="server"}', values: 100x60}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 1h, exp_samples: []}

  - name: the server is not found, and a worker does not answer
    interval: 1m
    input_series:
      - {series: 'up{job="heaplab", component="worker", instance="w"}', values: 0x60}
    promql_expr_test:
      - expr: &firing count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 1h
        exp_samples:
          - {labels: '{alertname="HeapLabServerDown"}', value: 1}
          - {labels: '{alertname="HeapLabWorkerDown"}', value: 1}

  - name: a restart is let pass, but not a server that stays down
    interval: 1m
    input_series:
      - {series: 'up{job="heaplab", component="server", instance="s"}', values: 0x60}
    promql_expr_test:
      - {expr: *firing, eval_time: 3m, exp_samples: []}
      - {expr: *firing, eval_time: 6m, exp_samples: [{labels: '{alertname="HeapLabServerDown"}', value: 1}]}

  - name: the database goes away
    interval: 1m
    input_series:
      - {series: 'up{job="heaplab", component="server", instance="s"}', values: 1x60}
      - {series: 'heaplab_jobs{job="heaplab", instance="s", status="queued"}', values: 0x10 stale}
    promql_expr_test:
      - {expr: *firing, eval_time: 10m, exp_samples: []}
      - {expr: *firing, eval_time: 14m, exp_samples: [{labels: '{alertname="HeapLabDatabaseUnreachable"}', value: 1}]}

  - name: named heaps leave a sweep's points no memory
    interval: 1m
    input_series:
      - {series: 'up{job="heaplab", component="server", instance="s"}', values: 1x60}
      - {series: 'heaplab_jobs{job="heaplab", instance="s", status="queued"}', values: 0x60}
      - {series: 'heaplab_sweep_trials{job="heaplab", instance="s", status="queued"}', values: 8x60}
      - {series: 'heaplab_workers_busy{job="heaplab", instance="s"}', values: 0x60}
      - {series: 'heaplab_offheap_bytes{job="heaplab", component="server"}', values: 95x60}
      - {series: 'heaplab_offheap_budget_bytes{job="heaplab", component="server"}', values: 100x60}
    promql_expr_test:
      - expr: *firing
        eval_time: 1h
        exp_samples:
          - {labels: '{alertname="HeapLabQueueStalled"}', value: 1}
          - {labels: '{alertname="HeapLabMemoryBudgetNearlySpent"}', value: 1}
