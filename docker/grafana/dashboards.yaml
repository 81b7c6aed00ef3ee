apiVersion: 1
providers:
  - name: heaplab
    folder: HeapLab
    type: file
    options:
      path: /etc/heaplab/dashboards
