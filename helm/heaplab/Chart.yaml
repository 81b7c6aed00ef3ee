apiVersion: v2
name: heaplab
description: A garbage-collector laboratory served over HTTP
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.25.0-0"
keywords: [garbage-collection, jvm, simulation]
