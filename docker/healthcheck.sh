#!/usr/bin/env bash
# Succeeds when the service is ready. It uses bash alone, since a JRE image need not have curl.
set -e
exec 3<> "/dev/tcp/127.0.0.1/${SERVER_PORT:-8080}"
printf 'GET /actuator/health/readiness HTTP/1.0\r\n\r\n' >&3
read -r _ status _ <&3
[ "$status" = 200 ]
