global:
  scrape_interval: 5s
  evaluation_interval: 15s

rule_files:
  - rules/*.yaml

# The dashboards and alerts select job="heaplab", and read the label component.
scrape_configs:
  - job_name: heaplab
    metrics_path: /actuator/prometheus
    # Compose's DNS gives an address for each replica, so --scale worker=N needs no change here.
    dns_sd_configs:
      - names: [server, worker]
        type: A
        port: 8080
        refresh_interval: 10s
    relabel_configs:
      - source_labels: [__meta_dns_name]
        target_label: component
      - target_label: installation
        replacement: compose
