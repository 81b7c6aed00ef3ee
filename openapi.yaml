openapi: 3.1.0
info:
  title: HeapLab
  version: 0.1.0
  description: |
    A garbage-collector laboratory.

    - Sizes are a byte count or a string such as `"64m"`, in binary units. Responses give byte counts.
    - Enum values are read in any letter case, with `-` or `_`. A null field is the same as an absent one.
    - Runs, sweeps and checks are jobs. `?wait=SECONDS` holds the answer until the job ends.
    - `result` holds exact counts. `timing` holds this host's real times, which do not predict a JVM's pauses.
    - Errors are RFC 9457 problem details.
servers:
  - url: /
security:
  - {}
  - token: []
tags:
  - {name: catalog, description: What the collectors and workloads say of themselves}
  - {name: heaps, description: Named heaps and what is in them}
  - {name: runs, description: Workloads and collections}
  - {name: inputs, description: "Recordings, GC logs, traces and heap dumps"}
  - {name: sweeps, description: One run under many settings}
  - {name: tunings, description: A search for better JVM flags}
  - {name: checks, description: Barriers and litmus programs under a memory model}

paths:
  /v1/collectors:
    get:
      tags: [catalog]
      operationId: listCollectors
      summary: Describe each collector
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/after"
      responses:
        "200":
          description: All of them
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                additionalProperties: false
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/CollectorDescription"}}
                  next: {type: "null"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/workloads:
    get:
      tags: [catalog]
      operationId: listWorkloads
      summary: Describe each workload
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/after"
      responses:
        "200":
          description: All of them
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                additionalProperties: false
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/WorkloadDescription"}}
                  next: {type: "null"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/heaps:
    post:
      tags: [heaps]
      operationId: createHeap
      summary: Create a heap
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/HeapRequest"}
            example: {name: demo, size: 64m, cardSize: 256}
      responses:
        "201":
          description: The heap, with every default filled in
          headers:
            Location: {$ref: "#/components/headers/Location"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Heap"}
        default: {$ref: "#/components/responses/Problem"}
    get:
      tags: [heaps]
      operationId: listHeaps
      summary: List heaps by name
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/after"
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema: {$ref: "#/components/schemas/HeapPage"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/heaps/{name}:
    parameters:
      - $ref: "#/components/parameters/name"
    get:
      tags: [heaps]
      operationId: getHeap
      summary: Read a heap's definition
      responses:
        "200":
          description: The heap
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Heap"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      tags: [heaps]
      operationId: deleteHeap
      summary: Cancel a heap's jobs and free its memory
      responses:
        "204": {description: Deleted}
        default: {$ref: "#/components/responses/Problem"}
  /v1/heaps/{name}/stats:
    parameters:
      - $ref: "#/components/parameters/name"
    get:
      tags: [heaps]
      operationId: getStats
      summary: Count what is in a heap
      responses:
        "200":
          description: A census taken at a safepoint
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Stats"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/heaps/{name}/bot:
    parameters:
      - $ref: "#/components/parameters/name"
    get:
      tags: [heaps]
      operationId: getBot
      summary: Read the block offset table
      description: Card 0 is the bottom of the old space, or of a `concurrent` heap.
      parameters:
        - {name: from, in: query, description: The first card, schema: {type: integer, minimum: 0, default: 0}}
        - name: count
          in: query
          description: Cut off at `usedCards`
          schema: {type: integer, minimum: 0, maximum: 1000000, default: 1000}
      responses:
        "200":
          description: One byte for each card
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Bot"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/heaps/{name}/bot/lookup:
    parameters:
      - $ref: "#/components/parameters/name"
    get:
      tags: [heaps]
      operationId: lookUpBlock
      summary: Find the block that covers a byte, hop by hop
      parameters:
        - {name: offset, in: query, required: true, description: Bytes from card 0, schema: {type: integer, minimum: 0}}
      responses:
        "200":
          description: The block and the way to it
          content:
            application/json:
              schema: {$ref: "#/components/schemas/BotLookup"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/heaps/{name}/cards:
    parameters:
      - $ref: "#/components/parameters/name"
    get:
      tags: [heaps]
      operationId: listCards
      summary: List the cards in use
      parameters:
        - {name: from, in: query, description: The first card, schema: {type: integer, minimum: 0, default: 0}}
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/after"
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema: {$ref: "#/components/schemas/CardPage"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/heaps/{name}/objects:
    parameters:
      - $ref: "#/components/parameters/name"
    get:
      tags: [heaps]
      operationId: listObjects
      summary: List objects in address order
      description: Each page is consistent in itself. A run can move objects between two pages.
      parameters:
        - {name: from, in: query, description: The least offset, schema: {type: integer, minimum: 0, default: 0}}
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/after"
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema: {$ref: "#/components/schemas/CellPage"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/heaps/{name}/map:
    parameters:
      - $ref: "#/components/parameters/name"
    get:
      tags: [heaps]
      operationId: getMap
      summary: Draw a range of the heap in equal bins
      parameters:
        - {name: from, in: query, description: The first offset, schema: {type: integer, minimum: 0, default: 0}}
        - {name: to, in: query, description: "The offset after the last. By default the heap's end, with bins sized to what it has committed", schema: {type: integer}}
        - {name: bins, in: query, schema: {type: integer, minimum: 1, maximum: 16384, default: 1024}}
      responses:
        "200":
          description: The bytes in each cell state and the dirty cards of each bin
          content:
            application/json:
              schema: {$ref: "#/components/schemas/HeapMap"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/heaps/{name}/runs:
    parameters:
      - $ref: "#/components/parameters/name"
    post:
      tags: [runs]
      operationId: runOnHeap
      summary: Run a workload on a heap as it stands
      parameters:
        - $ref: "#/components/parameters/wait"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/RunRequest"}
            example: {workload: {type: gcbench}}
      responses:
        "200":
          description: The job has ended
          headers:
            Location: {$ref: "#/components/headers/Location"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Run"}
        "202":
          description: The job is queued or running
          headers:
            Location: {$ref: "#/components/headers/Location"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Run"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/heaps/{name}/collections:
    parameters:
      - $ref: "#/components/parameters/name"
    post:
      tags: [runs]
      operationId: collect
      summary: Collect now, keeping the roots
      description: The job is listed under `/v1/runs`.
      parameters:
        - $ref: "#/components/parameters/wait"
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/CollectionRequest"}
            example: {kind: full}
      responses:
        "200":
          description: The job has ended
          headers:
            Location: {$ref: "#/components/headers/Location"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Run"}
        "202":
          description: The job is queued or running
          headers:
            Location: {$ref: "#/components/headers/Location"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Run"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs:
    post:
      tags: [runs]
      operationId: runOnce
      summary: Run a workload on a heap that is then thrown away
      parameters:
        - $ref: "#/components/parameters/wait"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/OneOffRunRequest"}
            example: {heap: {size: 64m}, workload: {type: cache}}
      responses:
        "200":
          description: The job has ended
          headers:
            Location: {$ref: "#/components/headers/Location"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Run"}
        "202":
          description: The job is queued or running
          headers:
            Location: {$ref: "#/components/headers/Location"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Run"}
        default: {$ref: "#/components/responses/Problem"}
    get:
      tags: [runs]
      operationId: listRuns
      summary: List runs, newest first
      parameters:
        - $ref: "#/components/parameters/status"
        - $ref: "#/components/parameters/heap"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/after"
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RunPage"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs/{id}:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      tags: [runs]
      operationId: getRun
      summary: Read a run
      parameters:
        - $ref: "#/components/parameters/wait"
      responses:
        "200":
          description: The run
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Run"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      tags: [runs]
      operationId: deleteRun
      summary: Delete a run that has ended
      responses:
        "204": {description: Deleted}
        default: {$ref: "#/components/responses/Problem"}
    patch:
      tags: [runs]
      operationId: changeRun
      summary: Change a run's label
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/JobChange"}
      responses:
        "200":
          description: The run
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Run"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs/{id}/request:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      tags: [runs]
      operationId: getRunRequest
      summary: Read a run's request as it was sent, without defaults or label
      responses:
        "200":
          description: The request
          content:
            application/json:
              schema: {type: object, additionalProperties: true}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs/{id}/cancel:
    parameters:
      - $ref: "#/components/parameters/id"
    post:
      tags: [runs]
      operationId: cancelRun
      summary: Stop a run
      description: One that has succeeded or failed gets 409.
      responses:
        "200":
          description: The run; it may take a moment longer to stop
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Run"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs/{id}/collections:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      tags: [runs]
      operationId: listCollections
      summary: List a run's collections in order, also while it runs
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/after"
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema: {$ref: "#/components/schemas/CollectionPage"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs/{id}/gc.log:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      tags: [runs]
      operationId: getGcLog
      summary: Read a run's collections in HotSpot's unified logging format
      responses:
        "200":
          description: The log
          content:
            text/plain:
              schema: {type: string}
        default: {$ref: "#/components/responses/Problem"}
  /v1/runs/{id}/validation:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      tags: [runs]
      operationId: validateRun
      summary: Compare an ended run with a GC log of the same collector
      parameters:
        - {name: log, in: query, required: true, description: The name of the log, schema: {type: string}}
      responses:
        "200":
          description: The two side by side
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Validation"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/inputs:
    get:
      tags: [inputs]
      operationId: listInputs
      summary: List inputs by name
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/after"
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema: {$ref: "#/components/schemas/InputPage"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/inputs/{name}:
    parameters:
      - $ref: "#/components/parameters/name"
    put:
      tags: [inputs]
      operationId: putInput
      summary: Upload a recording, a GC log, a GarCoSim trace or an HPROF heap dump, plain or gzip
      description: Other bytes under the same name get 409. A malformed file gets 400 with its line or offset.
      requestBody:
        required: true
        content:
          application/octet-stream: {}
      responses:
        "201":
          description: The new input
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Input"}
        "200":
          description: The same bytes were there already
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Input"}
        default: {$ref: "#/components/responses/Problem"}
    get:
      tags: [inputs]
      operationId: getInput
      summary: Describe an input
      responses:
        "200":
          description: The input
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Input"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      tags: [inputs]
      operationId: deleteInput
      summary: Delete an input that no unfinished job needs
      responses:
        "204": {description: Deleted}
        default: {$ref: "#/components/responses/Problem"}
  /v1/inputs/{name}/pauses:
    parameters:
      - $ref: "#/components/parameters/name"
    get:
      tags: [inputs]
      operationId: listLoggedPauses
      summary: List a GC log's finished pauses in order
      parameters:
        - {name: kind, in: query, description: Only pauses of this kind, schema: {type: string, examples: [young]}}
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/after"
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema: {$ref: "#/components/schemas/LoggedPausePage"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/recorder:
    get:
      tags: [inputs]
      operationId: getRecorder
      summary: Download heaplab-recorder.jar, which records a Java program
      responses:
        "200":
          description: The jar
          content:
            application/java-archive: {}
        default: {$ref: "#/components/responses/Problem"}
  /v1/sweeps:
    post:
      tags: [sweeps]
      operationId: createSweep
      summary: Run every combination of the varied values, each on a fresh heap
      parameters:
        - $ref: "#/components/parameters/wait"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SweepRequest"}
            example:
              heap: {size: 64m, youngSize: 4m}
              run: {workload: {type: cache}}
              vary: {heap.cardSize: [128, 256, 512, 1024]}
              objective: {minimize: result.cards.scannedBytes}
      responses:
        "200":
          description: The job has ended
          headers:
            Location: {$ref: "#/components/headers/Location"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Sweep"}
        "202":
          description: The job is queued or running
          headers:
            Location: {$ref: "#/components/headers/Location"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Sweep"}
        default: {$ref: "#/components/responses/Problem"}
    get:
      tags: [sweeps]
      operationId: listSweeps
      summary: List sweeps, newest first
      parameters:
        - $ref: "#/components/parameters/status"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/after"
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema: {$ref: "#/components/schemas/SweepPage"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/sweeps/{id}:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      tags: [sweeps]
      operationId: getSweep
      summary: Read a sweep
      parameters:
        - $ref: "#/components/parameters/wait"
      responses:
        "200":
          description: The sweep
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Sweep"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      tags: [sweeps]
      operationId: deleteSweep
      summary: Delete a sweep that has ended
      responses:
        "204": {description: Deleted}
        default: {$ref: "#/components/responses/Problem"}
    patch:
      tags: [sweeps]
      operationId: changeSweep
      summary: Change a sweep's label
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/JobChange"}
      responses:
        "200":
          description: The sweep
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Sweep"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/sweeps/{id}/request:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      tags: [sweeps]
      operationId: getSweepRequest
      summary: Read a sweep's request as it was sent, without defaults or label
      responses:
        "200":
          description: The request
          content:
            application/json:
              schema: {type: object, additionalProperties: true}
        default: {$ref: "#/components/responses/Problem"}
  /v1/sweeps/{id}/cancel:
    parameters:
      - $ref: "#/components/parameters/id"
    post:
      tags: [sweeps]
      operationId: cancelSweep
      summary: Stop a sweep
      description: One that has succeeded or failed gets 409.
      responses:
        "200":
          description: The sweep; it may take a moment longer to stop
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Sweep"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/sweeps/{id}/points:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      tags: [sweeps]
      operationId: listPoints
      summary: List a sweep's points, with results as they arrive
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/after"
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PointPage"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/sweeps/{id}/points.csv:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      tags: [sweeps]
      operationId: getPointsCsv
      summary: Download all points as a table
      responses:
        "200":
          description: One row a point. Text that a spreadsheet would take for a formula has `'` before it.
          content:
            text/csv:
              schema: {type: string}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tunings:
    post:
      tags: [tunings]
      operationId: createTuning
      summary: Search for better JVM flags for a recorded program, which is never started
      parameters:
        - $ref: "#/components/parameters/wait"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/TuningRequest"}
      responses:
        "200":
          description: The job has ended
          headers:
            Location: {$ref: "#/components/headers/Location"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Tuning"}
        "202":
          description: The job is queued or running
          headers:
            Location: {$ref: "#/components/headers/Location"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Tuning"}
        default: {$ref: "#/components/responses/Problem"}
    get:
      tags: [tunings]
      operationId: listTunings
      summary: List tunings, newest first
      parameters:
        - $ref: "#/components/parameters/status"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/after"
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema: {$ref: "#/components/schemas/TuningPage"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tunings/{id}:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      tags: [tunings]
      operationId: getTuning
      summary: Read a tuning
      parameters:
        - $ref: "#/components/parameters/wait"
      responses:
        "200":
          description: The tuning
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Tuning"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      tags: [tunings]
      operationId: deleteTuning
      summary: Delete a tuning that has ended
      responses:
        "204": {description: Deleted}
        default: {$ref: "#/components/responses/Problem"}
    patch:
      tags: [tunings]
      operationId: changeTuning
      summary: Change a tuning's label
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/JobChange"}
      responses:
        "200":
          description: The tuning
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Tuning"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tunings/{id}/request:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      tags: [tunings]
      operationId: getTuningRequest
      summary: Read a tuning's request as it was sent, without defaults or label
      responses:
        "200":
          description: The request
          content:
            application/json:
              schema: {type: object, additionalProperties: true}
        default: {$ref: "#/components/responses/Problem"}
  /v1/tunings/{id}/cancel:
    parameters:
      - $ref: "#/components/parameters/id"
    post:
      tags: [tunings]
      operationId: cancelTuning
      summary: Stop a tuning
      description: One that has succeeded or failed gets 409.
      responses:
        "200":
          description: The tuning; it may take a moment longer to stop
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Tuning"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/checks:
    post:
      tags: [checks]
      operationId: createCheck
      summary: Check a barrier or a litmus program
      description: A body that is text, a form or untyped is a litmus file in herd's C syntax, with its options in the query.
      parameters:
        - $ref: "#/components/parameters/wait"
        - {name: model, in: query, description: As the field, schema: {type: string, enum: [sc, tso, rc11, aarch64]}}
        - {name: minimize, in: query, description: As the field, schema: {type: boolean}}
        - {name: timeLimitSeconds, in: query, description: As the field, schema: {type: number}}
        - {name: label, in: query, description: As the field, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/CheckRequest"}
            example: {barrier: conditional_card, orderings: {barrierFence: none}, model: tso}
          text/plain:
            schema: {type: string}
      responses:
        "200":
          description: The job has ended
          headers:
            Location: {$ref: "#/components/headers/Location"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Check"}
            text/plain:
              schema: {type: string}
        "202":
          description: The job is queued or running
          headers:
            Location: {$ref: "#/components/headers/Location"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Check"}
            text/plain:
              schema: {type: string}
        default: {$ref: "#/components/responses/Problem"}
    get:
      tags: [checks]
      operationId: listChecks
      summary: List checks, newest first
      parameters:
        - $ref: "#/components/parameters/status"
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/after"
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema: {$ref: "#/components/schemas/CheckPage"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/checks/{id}:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      tags: [checks]
      operationId: getCheck
      summary: Read a check
      parameters:
        - $ref: "#/components/parameters/wait"
      responses:
        "200":
          description: "The check. With `Accept: text/plain`, a violation is in columns."
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Check"}
            text/plain:
              schema: {type: string}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      tags: [checks]
      operationId: deleteCheck
      summary: Delete a check that has ended
      responses:
        "204": {description: Deleted}
        default: {$ref: "#/components/responses/Problem"}
    patch:
      tags: [checks]
      operationId: changeCheck
      summary: Change a check's label
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/JobChange"}
      responses:
        "200":
          description: The check
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Check"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/checks/{id}/request:
    parameters:
      - $ref: "#/components/parameters/id"
    get:
      tags: [checks]
      operationId: getCheckRequest
      summary: Read a check's request as it was sent, without defaults or label
      responses:
        "200":
          description: The request
          content:
            application/json:
              schema: {type: object, additionalProperties: true}
        default: {$ref: "#/components/responses/Problem"}
  /v1/checks/{id}/cancel:
    parameters:
      - $ref: "#/components/parameters/id"
    post:
      tags: [checks]
      operationId: cancelCheck
      summary: Stop a check
      description: One that has succeeded or failed gets 409.
      responses:
        "200":
          description: The check; it may take a moment longer to stop
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Check"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/checks/protocols:
    get:
      tags: [checks]
      operationId: listProtocols
      summary: List the library's protocols, each broken and fixed, with their verdicts
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/after"
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ProtocolPage"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/checks/protocols/{name}:
    get:
      tags: [checks]
      operationId: getProtocol
      summary: Read a protocol
      parameters:
        - {name: name, in: path, required: true, schema: {type: string}, example: side-structure}
      responses:
        "200":
          description: The protocol
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Protocol"}
        default: {$ref: "#/components/responses/Problem"}
  /v1/checks/protocols/{name}/{version}.litmus:
    get:
      tags: [checks]
      operationId: getProtocolFile
      summary: Download a protocol as a litmus file
      parameters:
        - {name: name, in: path, required: true, schema: {type: string}, example: side-structure}
        - {name: version, in: path, required: true, schema: {type: string, enum: [broken, fixed]}}
      responses:
        "200":
          description: The file
          content:
            text/plain:
              schema: {type: string}
        default: {$ref: "#/components/responses/Problem"}
  /v1/checks/scenarios:
    get:
      tags: [checks]
      operationId: listScenarios
      summary: List the races that a barrier check stages, with their bounds
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/after"
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ScenarioPage"}
        default: {$ref: "#/components/responses/Problem"}

components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: Needed if the service has `heaplab.api-token`
  headers:
    Location:
      description: The path of what was made
      required: true
      schema: {type: string}
  parameters:
    name: {name: name, in: path, required: true, schema: {type: string}}
    id: {name: id, in: path, required: true, schema: {type: string}}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 10000, default: 100}}
    after: {name: after, in: query, description: The `next` of the page before, schema: {type: string}}
    status: {name: status, in: query, schema: {$ref: "#/components/schemas/JobStatus"}}
    heap: {name: heap, in: query, description: Only jobs on the heap of this name, schema: {type: string}}
    wait:
      name: wait
      in: query
      description: Seconds to hold the answer for the job to end. More than 60 is cut to 60.
      schema: {type: number, minimum: 0, default: 0}
  responses:
    Problem:
      description: |
        400 bad or unknown field, 401 no token, 403 another site's page, 404 not found, 409 wrong state or name taken,
        413 too large, 415 not JSON, 429 queue full, 503 database away, 507 memory or disk budget spent.
      headers:
        Retry-After:
          description: Seconds to wait, with 429 and 503
          schema: {type: integer}
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
  schemas:
    Problem:
      description: RFC 9457
      type: object
      required: [title, status, detail]
      additionalProperties: false
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        detail: {type: string, description: "Names the field or line, its value and what is allowed"}
        field: {type: string, description: "The path of the field at fault, such as `workload.ops[2].slot`"}
        line: {type: integer, description: "In a litmus file, from 1"}
        column: {type: integer}
    Size:
      description: "A byte count, or a JVM-style size in binary units"
      type: [integer, string]
      pattern: "^[0-9]+[kKmMgGtT]?$"
      examples: [64m]
    OptionalSize:
      anyOf: [{$ref: "#/components/schemas/Size"}, {type: "null"}]
    Label:
      type: [string, "null"]
      maxLength: 200
      description: One line of your own, which has no effect on the work. Blank or null is none.
    JobChange:
      type: object
      additionalProperties: false
      properties:
        label: {$ref: "#/components/schemas/Label"}
    JobStatus:
      type: string
      enum: [queued, running, succeeded, failed, cancelled]
    Ordering:
      description: An LLVM ordering by name or bitcode number. A fence may also be `none`. C's and Rust's names are read too.
      anyOf:
        - {type: string, enum: [not_atomic, unordered, monotonic, acquire, release, acq_rel, seq_cst, none]}
        - {type: string, examples: [relaxed, memory_order_acquire, SeqCst], pattern: "([Rr]elaxed|[Cc]onsume|[Aa]cquire|[Rr]elease|acq_rel|AcqRel|seq_cst|SeqCst)$"}
        - {type: integer}
    Orderings:
      description: The ordering of each configurable site
      type: object
      additionalProperties: false
      properties:
        referenceStore: {$ref: "#/components/schemas/Ordering", default: release}
        barrierFence: {$ref: "#/components/schemas/Ordering", default: seq_cst}
        stateLoad: {$ref: "#/components/schemas/Ordering", default: monotonic}
        stateStore: {$ref: "#/components/schemas/Ordering", default: monotonic}
        cardLoad: {$ref: "#/components/schemas/Ordering", default: monotonic}
        cardStore: {$ref: "#/components/schemas/Ordering", default: monotonic}
        markerFence: {$ref: "#/components/schemas/Ordering", default: seq_cst}
        referenceLoad: {$ref: "#/components/schemas/Ordering", default: acquire}
        markCas: {$ref: "#/components/schemas/Ordering", default: acq_rel}
        markCasFailure:
          $ref: "#/components/schemas/Ordering"
          description: By default the strongest that `markCas` allows
        botStore: {$ref: "#/components/schemas/Ordering", default: release}
        botLoad: {$ref: "#/components/schemas/Ordering", default: acquire}
        forwardCas: {$ref: "#/components/schemas/Ordering", default: acq_rel}
        forwardCasFailure:
          $ref: "#/components/schemas/Ordering"
          description: By default the strongest that `forwardCas` allows
        forwardLoad: {$ref: "#/components/schemas/Ordering", default: acquire}
    Barrier:
      type: string
      enum: [card, conditional_card, cell_state, snapshot]
    SweepRequest:
      type: object
      additionalProperties: false
      properties:
        label: {$ref: "#/components/schemas/Label"}
        heap: {type: object, additionalProperties: true, description: The fields of HeapSpec that are not varied}
        run: {type: object, additionalProperties: true, description: The fields of RunRequest that are not varied}
        vary: {$ref: "#/components/schemas/Vary"}
        repeats: {type: integer, minimum: 1, maximum: 100, default: 1}
        objective: {anyOf: [{$ref: "#/components/schemas/Objective"}, {type: "null"}]}
    Vary:
      description: "Paths such as `heap.cardSize` or `run.workload.slots`, each with its values. At most 10,000 combinations."
      type: object
      additionalProperties: {type: array, minItems: 1, items: {}}
    Objective:
      description: "`minimize` or `maximize`, with the path of a number in a run's `result` or `timing`, or a path of `vary` that has numbers or sizes. Without it, nothing is ranked."
      type: object
      additionalProperties: false
      properties:
        minimize: {type: string}
        maximize: {type: string}
        subjectTo:
          type: array
          maxItems: 16
          description: Bounds on other figures. A point outside one is not ranked.
          items:
            type: object
            required: [measure]
            additionalProperties: false
            properties:
              measure: {type: string, description: "The path of a number in a run's `result` or `timing`"}
              atMost: {type: number}
              atLeast: {type: number}
    Values:
      description: "Varied paths, each with one of its values"
      type: object
      additionalProperties: true
    Sweep:
      type: object
      required: [id, status, progress, error, warnings, worker, createdAt, startedAt, endedAt, result, timing, heap,
        run, vary, repeats, objective]
      additionalProperties: false
      properties:
        label: {$ref: "#/components/schemas/Label"}
        id: {type: string}
        status: {$ref: "#/components/schemas/JobStatus"}
        progress: {type: number, minimum: 0, maximum: 1}
        error: {anyOf: [{$ref: "#/components/schemas/JobError"}, {type: "null"}]}
        warnings: {type: array, items: {type: string}}
        worker:
          type: [string, "null"]
          description: "The instance that ran it; null for a sweep, whose points each name theirs"
        createdAt: {type: string, format: date-time}
        startedAt: {type: [string, "null"], format: date-time}
        endedAt: {type: [string, "null"], format: date-time}
        result: {anyOf: [{$ref: "#/components/schemas/SweepResult"}, {type: "null"}]}
        timing: {anyOf: [{$ref: "#/components/schemas/WallTime"}, {type: "null"}]}
        heap:
          type: object
          additionalProperties: true
          description: "The settings that all points share, with defaults filled in"
        run: {type: object, additionalProperties: true, description: The same for the run}
        vary: {$ref: "#/components/schemas/Vary"}
        repeats: {type: integer}
        objective: {anyOf: [{$ref: "#/components/schemas/Objective"}, {type: "null"}]}
    TuningRequest:
      type: object
      required: [recording]
      additionalProperties: false
      properties:
        label: {$ref: "#/components/schemas/Label"}
        recording: {type: string, description: The name of an input}
        logs:
          type: array
          maxItems: 16
          items: {type: string}
          description: GC logs of the same program and load. One must be of the present flags; each collector needs one to be ranked
        jvmFlags: {type: [string, "null"], description: "The present ones; by default the recording's, or else the first log's"}
        machine:
          type: [object, "null"]
          description: By default the first log's, or else the recording's
          additionalProperties: false
          properties: {memory: {type: [integer, string]}, processors: {type: integer}}
        jdk: {type: [integer, "null"], description: Likewise}
        goal:
          type: string
          description: >-
            What is to be least. `pauses` (the default): the time in all pauses, within the present maximum heap.
            `latency`: the longest pause, within that heap and `extraPausePercent`. `memory`: the maximum heap, within
            `extraPausePercent`
        extraPausePercent: {type: number, default: 5, description: How much more of the present run time may be spent in pauses}
        maxPauseMillis: {type: [number, "null"], description: "A bound on the longest pause, under any goal"}
    Tuning:
      type: object
      required: [id, status, progress, error, warnings, result, timing, recording, logs, jvmFlags, goal]
      additionalProperties: false
      properties:
        label: {$ref: "#/components/schemas/Label"}
        id: {type: string}
        status: {$ref: "#/components/schemas/JobStatus"}
        progress: {type: number, minimum: 0, maximum: 1}
        error: {anyOf: [{$ref: "#/components/schemas/JobError"}, {type: "null"}]}
        warnings: {type: array, items: {type: string}}
        worker:
          type: [string, "null"]
          description: Null, since any instance may run any of its replays
        createdAt: {type: string, format: date-time}
        startedAt: {type: [string, "null"], format: date-time}
        endedAt: {type: [string, "null"], format: date-time}
        result: {anyOf: [{$ref: "#/components/schemas/Advice"}, {type: "null"}]}
        timing: {anyOf: [{$ref: "#/components/schemas/WallTime"}, {type: "null"}]}
        recording: {$ref: "#/components/schemas/TuningRequest/properties/recording"}
        logs: {$ref: "#/components/schemas/TuningRequest/properties/logs"}
        jvmFlags: {$ref: "#/components/schemas/TuningRequest/properties/jvmFlags"}
        machine: {$ref: "#/components/schemas/TuningRequest/properties/machine"}
        jdk: {$ref: "#/components/schemas/TuningRequest/properties/jdk"}
        goal: {$ref: "#/components/schemas/TuningRequest/properties/goal"}
        extraPausePercent: {$ref: "#/components/schemas/TuningRequest/properties/extraPausePercent"}
        maxPauseMillis: {$ref: "#/components/schemas/TuningRequest/properties/maxPauseMillis"}
    TuningPage:
      type: object
      required: [items, next]
      additionalProperties: false
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Tuning"}}
        next: {type: [string, "null"], description: The `after` of the next page}
    Advice:
      type: object
      required: [verdict, summary, jvmFlags, present, best, ranking, curve, validations, confirm]
      additionalProperties: false
      properties:
        verdict:
          type: string
          enum: [change, keep, undecided]
          description: "`undecided` if no log bears the replay out"
        summary: {type: string}
        jvmFlags: {type: [string, "null"], description: "The best for `change`, and the present ones for `keep`"}
        heapBytes: {type: [integer, "null"], description: Their maximum}
        headroomPercent: {type: [integer, "null"], description: "How much more live data they stand, at least"}
        present: {$ref: "#/components/schemas/Prospect"}
        best: {anyOf: [{$ref: "#/components/schemas/Prospect"}, {type: "null"}], description: Whatever the verdict}
        ranking:
          type: array
          items: {$ref: "#/components/schemas/Prospect"}
          description: The leading settings within the limits, of the collectors that have a log
        curve:
          type: array
          items: {$ref: "#/components/schemas/Prospect"}
          description: The best setting's options in heaps of rising size
        validations:
          type: array
          description: Each log beside the replay of its flags
          items:
            type: object
            additionalProperties: false
            properties:
              log: {type: string}
              collector: {type: string}
              jvmFlags: {type: string}
              ofPresentFlags: {type: boolean}
              validation: {type: object, additionalProperties: true, description: "As a run's, with empty series"}
        confirm:
          type: array
          description: Runs whose logs, added to `logs`, would confirm or sharpen the advice
          items:
            type: object
            additionalProperties: false
            properties:
              purpose: {type: string}
              command: {type: string, description: With dots for the program's own words}
        settingsTried: {type: integer}
    Prospect:
      description: What a setting should do on the JVM, by its replay and the logs most like it
      type: object
      additionalProperties: false
      properties:
        jvmFlags: {type: string}
        collector: {type: string, description: As a log names it}
        heapBytes: {type: integer}
        logged: {type: boolean, description: Whether a log of that collector stands behind the times}
        status: {type: string, enum: [ran, out_of_memory, thrashes, unknown]}
        pauseMillis: {$ref: "#/components/schemas/Estimate"}
        maxPauseMillis: {$ref: "#/components/schemas/Estimate"}
        deferredMillis: {type: number, description: The part of pauseMillis for a full collection that a server has yet to come to}
        counts: {type: object, additionalProperties: {type: integer}}
    Estimate:
      description: A time, with the range that should hold the real one four times in five
      type: object
      required: [millis, low, high]
      additionalProperties: false
      properties: {millis: {type: number}, low: {type: number}, high: {type: number}}
    WallTime:
      type: object
      required: [wallMillis]
      additionalProperties: false
      properties:
        wallMillis: {type: number}
    SweepResult:
      type: object
      required: [points, succeeded, failed, cancelled, rankings, winnerChanges, warnings]
      additionalProperties: false
      properties:
        points: {type: integer}
        succeeded: {type: integer}
        failed: {type: integer}
        cancelled: {type: integer}
        rankings:
          type: array
          items: {$ref: "#/components/schemas/Ranking"}
          description: One for each combination of `run.*` values; only one if nothing else is varied
        winnerChanges: {type: array, items: {$ref: "#/components/schemas/WinnerChange"}}
        warnings: {type: array, items: {type: string}}
    Ranking:
      type: object
      required: [run, best, distinguishable, summary, points]
      additionalProperties: false
      properties:
        run: {$ref: "#/components/schemas/Values"}
        best: {anyOf: [{$ref: "#/components/schemas/Values"}, {type: "null"}]}
        winner:
          description: The best point's pauses, beside those of the sweep's `heap.jvmFlags` with nothing varied
          type: [object, "null"]
          additionalProperties: false
          properties:
            fullCollections: {type: integer}
            pauseMillis: {type: [number, "null"], description: Predicted}
            givenFullCollections: {type: [integer, "null"]}
            givenPauseMillis: {type: [number, "null"]}
            pricedBy: {type: [string, "null"], description: "`log`, or `usual` prices, which serve only to compare"}
            withheld: {type: [string, "null"], description: Why `jvmFlags` is null although a JVM has that heap}
        jvmFlags: {type: [string, "null"], description: "The flags that give a JVM the best point's heap, if a JVM has its collector"}
        distinguishable: {type: boolean, description: Whether the best can be told from the next}
        summary: {type: string}
        points:
          type: array
          items: {$ref: "#/components/schemas/RankedPoint"}
          description: Best first. Points that failed are left out.
        excluded:
          type: array
          description: The points that succeeded, but are outside a bound or lack a figure
          items:
            type: object
            required: [point, values, reasons]
            additionalProperties: false
            properties:
              point: {type: integer}
              values: {$ref: "#/components/schemas/Values"}
              reasons: {type: array, items: {type: string}}
    RankedPoint:
      type: object
      required: [rank, point, values, median, min, max, spread, samples]
      additionalProperties: false
      properties:
        rank: {type: integer, description: Equal medians share a rank}
        point: {type: integer}
        values: {$ref: "#/components/schemas/Values"}
        median: {type: number}
        min: {type: number}
        max: {type: number}
        spread: {type: number, description: "`max` less `min`"}
        samples: {type: integer}
        range:
          type: [object, "null"]
          description: Where the real figure probably lies, if the objective is a prediction
          required: [low, high]
          additionalProperties: false
          properties:
            low: {type: number}
            high: {type: number}
        tiedWithBest: {type: boolean, description: Whether it cannot be told from the first; false for the first itself}
        doubts: {type: array, items: {type: string}, description: The bounds that it meets by less than a prediction's error}
    WinnerChange:
      description: Two rankings that are neighbours along `path` and have different winners
      type: object
      required: [path, from, to, bestBefore, bestAfter, distinguishable]
      additionalProperties: false
      properties:
        path: {type: string}
        from: {$ref: "#/components/schemas/Values"}
        to: {$ref: "#/components/schemas/Values"}
        bestBefore: {$ref: "#/components/schemas/Values"}
        bestAfter: {$ref: "#/components/schemas/Values"}
        distinguishable: {type: boolean, description: Whether both winners can be told from their runners-up}
    Point:
      description: "One combination. Its result is that of the repeat with the median objective, or of one that failed."
      type: object
      required: [point, values, status, result, timing, error, worker, warnings, objective, repeats]
      additionalProperties: false
      properties:
        point: {type: integer, description: "Its number, from 0; the last path changes fastest"}
        values: {$ref: "#/components/schemas/Values"}
        status: {$ref: "#/components/schemas/JobStatus"}
        result: {anyOf: [{$ref: "#/components/schemas/RunResult"}, {type: "null"}]}
        timing: {anyOf: [{$ref: "#/components/schemas/RunTiming"}, {type: "null"}]}
        error: {anyOf: [{$ref: "#/components/schemas/JobError"}, {type: "null"}]}
        worker: {type: [string, "null"]}
        warnings: {type: array, items: {type: string}}
        objective: {anyOf: [{$ref: "#/components/schemas/PointObjective"}, {type: "null"}]}
        repeats: {type: array, items: {$ref: "#/components/schemas/Repeat"}}
    PointObjective:
      type: object
      required: [median, min, max]
      additionalProperties: false
      properties:
        median: {type: number}
        min: {type: number}
        max: {type: number}
    Repeat:
      type: object
      required: [status, timing, worker, startedAt, endedAt]
      additionalProperties: false
      properties:
        status: {$ref: "#/components/schemas/JobStatus"}
        timing: {anyOf: [{$ref: "#/components/schemas/RunTiming"}, {type: "null"}]}
        worker: {type: [string, "null"]}
        startedAt: {type: [string, "null"], format: date-time}
        endedAt: {type: [string, "null"], format: date-time}
    CheckRequest:
      description: Either a `barrier`, a `litmus` program or a `protocol`
      type: object
      additionalProperties: false
      properties:
        label: {$ref: "#/components/schemas/Label"}
        model: {type: string, enum: [sc, tso, rc11, aarch64], default: rc11}
        barrier: {anyOf: [{$ref: "#/components/schemas/Barrier"}, {type: "null"}]}
        orderings: {anyOf: [{$ref: "#/components/schemas/Orderings"}, {type: "null"}]}
        scenario: {type: [string, "null"], description: "By default, all that apply"}
        minimize: {type: [boolean, "null"], description: Also find the weakest safe orderings}
        litmus: {anyOf: [{$ref: "#/components/schemas/Litmus"}, {type: "null"}]}
        protocol: {type: [string, "null"], description: "A file of the library, such as `side-structure/broken`"}
        timeLimitSeconds: {type: number, minimum: 0.001, default: 600, description: The search then ends `inconclusive`}
    Check:
      type: object
      required: [id, status, progress, error, warnings, worker, createdAt, startedAt, endedAt, result, timing, model,
        barrier, orderings, scenario, minimize, litmus]
      additionalProperties: false
      properties:
        label: {$ref: "#/components/schemas/Label"}
        id: {type: string}
        status: {$ref: "#/components/schemas/JobStatus"}
        progress: {type: number, minimum: 0, maximum: 1}
        error: {anyOf: [{$ref: "#/components/schemas/JobError"}, {type: "null"}]}
        warnings: {type: array, items: {type: string}}
        worker:
          type: [string, "null"]
          description: "The instance that ran it; null for a sweep, whose points each name theirs"
        createdAt: {type: string, format: date-time}
        startedAt: {type: [string, "null"], format: date-time}
        endedAt: {type: [string, "null"], format: date-time}
        result: {anyOf: [{$ref: "#/components/schemas/CheckResult"}, {type: "null"}]}
        timing: {anyOf: [{$ref: "#/components/schemas/WallTime"}, {type: "null"}]}
        model: {type: string, enum: [sc, tso, rc11, aarch64], default: rc11}
        barrier: {anyOf: [{$ref: "#/components/schemas/Barrier"}, {type: "null"}]}
        orderings: {anyOf: [{$ref: "#/components/schemas/Orderings"}, {type: "null"}]}
        scenario: {type: [string, "null"], description: "By default, all that apply"}
        minimize: {type: [boolean, "null"], description: Also find the weakest safe orderings}
        litmus: {anyOf: [{$ref: "#/components/schemas/Litmus"}, {type: "null"}]}
        timeLimitSeconds: {type: number}
    Litmus:
      description: Either `source`, or straight-line `threads` (up to 6, with 24 operations) on locations that start at 0
      type: object
      additionalProperties: false
      properties:
        source: {type: [string, "null"], description: A file in herd's C syntax}
        threads: {type: [array, "null"], items: {type: array, items: {$ref: "#/components/schemas/LitmusOperation"}}}
        forbidden:
          type: [object, "null"]
          additionalProperties: {type: integer}
          description: Values of registers and locations that must never all hold at the end
    LitmusOperation:
      type: object
      required: [op]
      additionalProperties: false
      properties:
        op: {type: string, enum: [load, store, cas, fence]}
        location: {type: [string, "null"]}
        register: {type: [string, "null"], description: Receives what a load or cas found}
        expected: {type: [integer, "null"], description: For a cas}
        value: {type: [integer, "null"], description: What a store or cas writes}
        ordering: {anyOf: [{$ref: "#/components/schemas/Ordering"}, {type: "null"}]}
        failureOrdering: {anyOf: [{$ref: "#/components/schemas/Ordering"}, {type: "null"}]}
    Verdict:
      description: "`inconclusive` means that a bound cut the search, and `vacuous` that no ordering could fail a litmus test"
      type: string
      enum: [safe, unsafe, inconclusive, vacuous]
    CheckResult:
      type: object
      required: [verdict, model, executions, violation, scenarios, outcomes, weakest, weakenings, limits]
      additionalProperties: false
      properties:
        verdict: {$ref: "#/components/schemas/Verdict"}
        model: {type: string}
        executions: {type: integer}
        violation: {anyOf: [{$ref: "#/components/schemas/Violation"}, {type: "null"}]}
        scenarios: {type: [array, "null"], items: {$ref: "#/components/schemas/ScenarioVerdict"}}
        outcomes:
          type: [array, "null"]
          items: {type: object, additionalProperties: {type: integer}}
          description: Every final state of a litmus program
        race: {type: [boolean, "null"], description: Whether rc11 finds a data race in a litmus program}
        observed:
          type: [string, "null"]
          description: "How often the condition's state occurs: `never`, `sometimes` or `always`"
        witness: {anyOf: [{$ref: "#/components/schemas/Violation"}, {type: "null"}]}
        weakest:
          type: [object, "null"]
          additionalProperties: {type: string}
          description: "Site to ordering. For a barrier, it is a full `orderings` object."
        weakestNotes: {type: [array, "null"], items: {type: string}, description: Those of `limits` that are about minimising}
        weakestLitmus: {anyOf: [{$ref: "#/components/schemas/Litmus"}, {type: "null"}]}
        instructions: {type: [array, "null"], items: {$ref: "#/components/schemas/SiteInstructions"}}
        weakenings:
          type: [array, "null"]
          items: {$ref: "#/components/schemas/Weakening"}
          description: What each further weakening of `weakest` would cause
        limits: {type: array, items: {type: string}, description: What was not explored}
    SiteInstructions:
      type: object
      required: [site, line, ordering, aarch64, x86]
      additionalProperties: false
      properties:
        site: {type: string}
        line: {type: [integer, "null"]}
        ordering: {type: string, description: As in the request}
        aarch64: {anyOf: [{$ref: "#/components/schemas/Saving"}, {type: "null"}]}
        x86: {anyOf: [{$ref: "#/components/schemas/Saving"}, {type: "null"}]}
    Saving:
      type: object
      required: [weakest, before, after]
      additionalProperties: false
      properties:
        weakest: {type: string, description: The weakest safe ordering on this processor}
        before: {type: string, description: The instruction for the ordering in the request}
        after: {type: string, description: The instruction for the weakest}
    Protocol:
      type: object
      required: [name, title, bug, url, description, fix, broken, fixed]
      additionalProperties: false
      properties:
        name: {type: string}
        title: {type: string}
        bug: {type: [string, "null"]}
        url: {type: [string, "null"]}
        description: {type: string, description: What goes wrong}
        fix: {type: string}
        broken: {$ref: "#/components/schemas/ProtocolVersion"}
        fixed: {$ref: "#/components/schemas/ProtocolVersion"}
    ProtocolVersion:
      type: object
      required: [source, verdicts]
      additionalProperties: false
      properties:
        source: {type: string}
        verdicts: {type: object, additionalProperties: {$ref: "#/components/schemas/Verdict"}, description: By model}
    ScenarioVerdict:
      type: object
      required: [name, verdict, executions]
      additionalProperties: false
      properties:
        name: {type: string}
        verdict: {$ref: "#/components/schemas/Verdict"}
        executions: {type: integer}
    Weakening:
      type: object
      required: [site, ordering, violation]
      additionalProperties: false
      properties:
        site: {type: string}
        ordering: {type: string}
        violation: {$ref: "#/components/schemas/Violation"}
    Violation:
      type: object
      required: [scenario, kind, message, threads, steps]
      additionalProperties: false
      properties:
        scenario: {type: string}
        kind: {type: string}
        message: {type: string}
        threads: {type: array, items: {type: string}}
        steps: {type: array, items: {$ref: "#/components/schemas/Step"}}
    Step:
      type: object
      required: [index, thread, op, site, ordering, location, value, stored, saw, missed, overwrittenBy]
      additionalProperties: false
      properties:
        index: {type: integer, description: From 1}
        thread: {type: string}
        op: {type: string, enum: [load, store, cas, exchange, fetch_add, fetch_sub, fetch_or, fetch_and, fetch_xor, fence]}
        site: {type: [string, "null"]}
        ordering: {type: string}
        location: {type: [string, "null"]}
        value: {type: [string, "null"], description: "What a store wrote, or a load or cas found"}
        stored: {type: [string, "null"], description: "What a cas wrote, unless it failed"}
        saw: {type: [integer, "null"], description: "The step whose store was read, or 0 for the initial value"}
        missed: {type: [integer, "null"], description: An earlier step whose newer store this load did not see}
        overwrittenBy: {type: [integer, "null"], description: An earlier step whose store reached memory after this one}
        line: {type: [integer, "null"], description: In a litmus file}
        column: {type: [integer, "null"]}
        source: {type: [string, "null"], description: The text of that line}
    Scenario:
      type: object
      required: [name, description, barriers, threads, bounds]
      additionalProperties: false
      properties:
        name: {type: string}
        description: {type: string}
        barriers: {type: array, items: {$ref: "#/components/schemas/Barrier"}}
        threads: {type: array, items: {type: string}}
        bounds: {type: string}
    Collector:
      type: string
      enum: [generational, parallel, concurrent, g1]
    CollectorDescription:
      type: object
      required: [name, summary, isDefault, jvmFlag, marksConcurrently, settings, spaces, sideTables, counters, sites,
        scenarios, logsAs]
      additionalProperties: false
      properties:
        name: {type: string}
        summary: {type: string}
        isDefault: {type: boolean}
        jvmFlag: {type: [string, "null"], description: The switch that selects the JVM collector which it models}
        marksConcurrently: {type: boolean, description: "Whether it has markers, which a script can step"}
        settings: {type: array, items: {$ref: "#/components/schemas/FieldDescription"}}
        spaces:
          type: array
          items:
            type: object
            required: [name, role, help]
            additionalProperties: false
            properties:
              name: {type: string}
              role: {$ref: "#/components/schemas/SpaceRole"}
              help: {type: string}
        sideTables: {type: array, items: {type: string}}
        counters:
          type: array
          items:
            type: object
            required: [path, help, metric]
            additionalProperties: false
            properties:
              path: {type: string, description: "In a run's `result`"}
              help: {type: string}
              metric: {type: [string, "null"]}
        sites: {type: array, items: {$ref: "#/components/schemas/SiteDescription"}}
        scenarios: {type: array, items: {type: string}, description: The races that a check stages with its code}
        logsAs: {type: string, description: "The collector that its `gc.log` names"}
    SiteDescription:
      type: object
      required: [name, help, defaultValue, derivedFrom, orderings]
      additionalProperties: false
      properties:
        name: {type: string}
        help: {type: string}
        defaultValue: {type: string}
        derivedFrom: {type: [string, "null"], description: "The site whose ordering's `failure` is this one's default"}
        orderings:
          type: array
          items:
            type: object
            required: [name, code, ir, failure]
            additionalProperties: false
            properties:
              name: {type: string}
              code: {type: integer, description: Its number in LLVM bitcode}
              ir: {type: string, description: Its keyword in LLVM IR}
              failure: {type: [string, "null"], description: The failure ordering that follows at a compare-and-swap}
    WorkloadDescription:
      type: object
      required: [name, summary, fields]
      additionalProperties: false
      properties:
        name: {type: string}
        summary: {type: string}
        fields: {type: array, items: {$ref: "#/components/schemas/FieldDescription"}}
    FieldDescription:
      type: object
      required: [name, type, help, defaultValue, derivation, choices, jvmFlag]
      additionalProperties: false
      properties:
        name: {type: string, description: "`a.b` is `b` in the object `a`"}
        type:
          type: string
          enum: [size, number, switch, choice, json, input, optional]
          description: The fields within an `optional` object, and their defaults, apply only if it is given
        help: {type: [string, "null"]}
        defaultValue: {description: "Null if there is none, or it follows from other fields. For `json`, a sample"}
        derivation: {type: [string, "null"], description: How it then follows}
        choices: {type: [array, "null"], items: {}, description: "The values of a `choice`, or the kinds of an `input`"}
        jvmFlag: {type: [string, "null"]}
    SpaceRole:
      description: "`young` and `free` have no BOT. `sticky` holds young and old objects side by side."
      type: string
      enum: [young, old, sticky, free]
    CellState:
      type: string
      enum: [NewWhite, NewGrey, NewBlack, OldGrey, OldBlack]
    BlockKind:
      type: string
      enum: [instance, primitive_array, reference_array, free]
    CollectionKind:
      type: string
      enum: [young, full]
    Baseline:
      description: Begin as a JVM is after start-up and one `System.gc()`
      type: object
      additionalProperties: false
      properties:
        oldBytes:
          $ref: "#/components/schemas/Size"
          default: 0
          description: Permanent data at the bottom of the old space
        promotedBytes: {$ref: "#/components/schemas/Size", default: 0, description: The first promotion sample}
    HeapSettings:
      description: >-
        A field wins over `jvmFlags`, and those over its default. One that the collector does not take has no effect and
        gets a warning, and an answer leaves it out. `GET /v1/collectors` gives each field's JVM flag.
      type: object
      properties:
        collector:
          type: string
          enum: [generational, serial, parallel, concurrent, g1]
          description: "By default the one that `jvmFlags` start, or else `generational`. `serial` is read as `generational`"
        barrier:
          $ref: "#/components/schemas/Barrier"
          description: "By default `card`, or `cell_state` for `concurrent`. `g1` takes only `snapshot`"
        size:
          $ref: "#/components/schemas/Size"
          default: 96m
          description: "The maximum, from 256k to 31g. It stands for -Xms and -Xmx together, unless `initialSize` is given"
        initialSize: {$ref: "#/components/schemas/Size", description: "Where a heap that grows begins; by default `size`"}
        minSize: {$ref: "#/components/schemas/OptionalSize", description: "`g1` and `parallel`: the least that it may shrink to, if that is below `initialSize`"}
        machine:
          description: >-
            The container or host on which `jvmFlags` are read. A one-off run takes it from its log or recording. Otherwise it
            has two processors, and the memory of `MaxRAM` or four times the heap
          type: object
          additionalProperties: false
          properties:
            memory: {$ref: "#/components/schemas/Size", description: The container's limit or the host's memory}
            processors: {type: integer, minimum: 1, description: Its processors or its CPU limit rounded up}
        jdk: {type: integer, enum: [17, 21, 25], description: "Whose flags and policies apply; as the log or recording has it, or else 25"}
        cardSize: {$ref: "#/components/schemas/Size", default: 512, description: A power of two from 32 to 1024}
        compactHeaders: {type: boolean, default: false, description: 8-byte headers}
        youngSize: {$ref: "#/components/schemas/OptionalSize", description: "As -Xmn. By default a third of `size`, but `g1` chooses. For `concurrent`, the bytes between young cycles"}
        initialYoungSize: {$ref: "#/components/schemas/OptionalSize", description: "`generational` and `parallel`: where young begins in a heap that grows"}
        minYoungSize: {$ref: "#/components/schemas/OptionalSize", description: "`g1`: as NewSize. `parallel`: the least that young may shrink to"}
        maxYoungSize: {$ref: "#/components/schemas/OptionalSize", description: "`g1`: as MaxNewSize"}
        newRatio: {type: [integer, "null"], minimum: 0, description: "HotSpot collectors: old's size in young generations; 2, but none for `g1`"}
        survivorRatio: {type: [integer, "null"], minimum: 1, description: "HotSpot collectors: 8, but for `parallel` none, and it sets the next two"}
        initialSurvivorRatio: {type: integer, minimum: 3, default: 8, description: "`parallel`"}
        minSurvivorRatio: {type: integer, minimum: 3, default: 3, description: "`parallel`"}
        maxTenuringThreshold: {type: integer, minimum: 0, maximum: 16, default: 15, description: "HotSpot collectors"}
        initialTenuringThreshold: {type: integer, minimum: 0, maximum: 16, default: 7, description: "`parallel`"}
        targetSurvivorRatio: {type: integer, minimum: 0, maximum: 100, default: 50, description: "`generational` and `g1`"}
        deadRatio: {type: integer, minimum: 0, maximum: 100, default: 5, description: "`generational` and `parallel`: as MarkSweepDeadRatio"}
        minHeapFreeRatio: {type: integer, minimum: 0, maximum: 100, default: 40, description: "HotSpot collectors; 0 for adaptive `parallel`"}
        maxHeapFreeRatio: {type: integer, minimum: 0, maximum: 100, default: 70, description: "HotSpot collectors; 100 for adaptive `parallel`"}
        minHeapDeltaBytes: {$ref: "#/components/schemas/Size", description: "`generational`: 192k by default"}
        shrinkHeapInSteps: {type: boolean, default: true, description: "`generational`"}
        disableExplicitGC: {type: boolean, default: false, description: "HotSpot collectors"}
        explicitGCInvokesConcurrent: {type: boolean, default: false, description: "`g1`"}
        activeProcessorCount: {type: [integer, "null"], minimum: -1, description: "`g1` and `parallel`: by default the machine's"}
        parallelGCThreads: {type: integer, minimum: 1, description: "`g1` and `parallel`: by default as the processors give"}
        concGCThreads: {type: integer, minimum: 0, description: "`g1`: by default a quarter of those"}
        maxGCPauseMillis: {type: [integer, "null"], minimum: 1, description: "`g1`: 200. `parallel`: none"}
        gcTimeRatio: {type: integer, minimum: 0, description: "`g1`: 12. `parallel`: 99"}
        regionSize: {$ref: "#/components/schemas/OptionalSize", description: "`g1`: by default `size` / 2048"}
        markingDelay: {$ref: "#/components/schemas/OptionalSize", description: "`g1`: bytes from a concurrent start to its remark"}
        newSizePercent: {type: integer, minimum: 0, maximum: 100, default: 5, description: "`g1`"}
        maxNewSizePercent: {type: integer, minimum: 0, maximum: 100, default: 60, description: "`g1`"}
        reservePercent: {type: integer, minimum: 0, maximum: 50, default: 10, description: "`g1`"}
        initiatingHeapOccupancyPercent: {type: integer, minimum: 0, maximum: 100, default: 45, description: "`g1`"}
        mixedGCCountTarget: {type: integer, minimum: 0, default: 8, description: "`g1`"}
        heapWastePercent: {type: integer, minimum: 0, maximum: 100, default: 5, description: "`g1`"}
        mixedGCLiveThresholdPercent: {type: integer, minimum: 0, maximum: 100, default: 85, description: "`g1`"}
        oldCSetRegionThresholdPercent: {type: integer, minimum: 0, maximum: 100, default: 10, description: "`g1`"}
        regionDeadRatio: {type: integer, minimum: 0, maximum: 100, default: 5, description: "`g1`"}
        rSetUpdatingPauseTimePercent: {type: integer, minimum: 0, maximum: 100, default: 10, description: "`g1`"}
        useAdaptiveIHOP: {type: boolean, default: true, description: "`g1`"}
        useConcRefinement: {type: boolean, default: true, description: "`g1`"}
        classSharing: {type: boolean, description: "`g1`: the JVM's archived objects are in old regions. True for `jvmFlags` without -Xshare:off and `baseline`"}
        useAdaptiveSizePolicy: {type: boolean, default: true, description: "`parallel`"}
        adaptiveSizePolicyWeight: {type: integer, minimum: 0, maximum: 100, default: 10, description: "`parallel`"}
        useDynamicNumberOfGCThreads: {type: boolean, description: "`parallel`: true unless their number is given"}
        youngPLABSize: {type: integer, minimum: 258, default: 4096, description: "`parallel`: in words"}
        oldPLABSize: {type: integer, minimum: 258, default: 1024, description: "`parallel`: in words"}
        heapMaximumCompactionInterval: {type: integer, minimum: 0, default: 20, description: "`parallel`"}
        useGCOverheadLimit: {type: boolean, default: true, description: "`parallel`"}
        gcTimeLimit: {type: integer, minimum: 0, maximum: 100, default: 98, description: "`parallel`"}
        gcHeapFreeLimit: {type: integer, minimum: 0, maximum: 100, default: 2, description: "`parallel`"}
        baseline: {anyOf: [{$ref: "#/components/schemas/Baseline"}, {type: "null"}]}
        orderings: {$ref: "#/components/schemas/Orderings"}
        jvmFlags:
          type: [string, "null"]
          description: >-
            Pasted JVM flags, in any wrapper. They stand for the JVM that they start on `machine` and `jdk`. Those that it
            refuses, or that change its collector in a way that is not modelled, are a 400
        jvmFlagsUsed:
          type: array
          items: {type: string}
          description: In an answer that has `jvmFlags`, the options that were used. A request's is ignored.
        jvmFlagsUnused: {type: array, items: {type: string}, description: The other options that were found}
    HeapNaming:
      type: object
      properties:
        name:
          type: string
          pattern: "^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$"
          description: A DNS label; generated if absent
        idleTtlSeconds:
          type: [integer, "null"]
          minimum: 1
          description: Delete the heap after this long with no job and no request that names it
    HeapSpec:
      allOf: [{$ref: "#/components/schemas/HeapSettings"}]
      unevaluatedProperties: false
    HeapRequest:
      allOf: [{$ref: "#/components/schemas/HeapNaming"}, {$ref: "#/components/schemas/HeapSettings"}]
      unevaluatedProperties: false
    Heap:
      allOf:
        - $ref: "#/components/schemas/HeapNaming"
        - $ref: "#/components/schemas/HeapSettings"
        - type: object
          required: [name, idleTtlSeconds, collector, barrier, size, initialSize, machine, jdk, cardSize, compactHeaders,
            orderings, jvmFlags, offHeapBytes, warnings, createdAt, resetAt]
          properties:
            offHeapBytes: {type: integer, description: Its share of the memory budget}
            warnings: {type: array, items: {type: string}}
            createdAt: {type: string, format: date-time}
            resetAt: {type: [string, "null"], format: date-time, description: When a restart or a run that was cut off last emptied it}
      unevaluatedProperties: false
    Amount:
      type: object
      required: [count, bytes]
      additionalProperties: false
      properties:
        count: {type: integer}
        bytes: {type: integer}
    Space:
      type: object
      required: [name, role, offset, capacityBytes, usedBytes, extentBytes]
      additionalProperties: false
      properties:
        name: {type: string}
        role: {$ref: "#/components/schemas/SpaceRole"}
        offset: {type: integer, description: Bytes from card 0}
        capacityBytes: {type: integer}
        usedBytes: {type: integer, description: Including fillers and the baseline}
        extentBytes: {type: integer, description: How far from its start there are blocks}
    FreeSpace:
      description: The holes that a concurrent heap's last sweep left
      type: object
      required: [bytes, blocks, largestBlockBytes, fragmentation]
      additionalProperties: false
      properties:
        bytes: {type: integer}
        blocks: {type: integer}
        largestBlockBytes: {type: integer}
        fragmentation: {type: number, description: The share of the free bytes outside the largest block}
    Stats:
      type: object
      required: [objects, reachable, floatingGarbage, cells, committedBytes, spaces, cards, bot, marking, levels]
      additionalProperties: false
      properties:
        objects:
          $ref: "#/components/schemas/Amount"
          description: "Present, live or dead; no fillers, free blocks or baseline"
        reachable: {anyOf: [{$ref: "#/components/schemas/Amount"}, {type: "null"}], description: Null during a run}
        floatingGarbage:
          anyOf: [{$ref: "#/components/schemas/Amount"}, {type: "null"}]
          description: Unreachable old objects; null during a run
        cells: {type: object, additionalProperties: {type: integer}, description: Objects by cell state}
        committedBytes: {type: integer, description: The heap's size now}
        spaces: {type: array, items: {$ref: "#/components/schemas/Space"}}
        cards: {$ref: "#/components/schemas/CardStats"}
        bot: {$ref: "#/components/schemas/BotStats"}
        freeSpace: {anyOf: [{$ref: "#/components/schemas/FreeSpace"}, {type: "null"}], description: Only for `concurrent`}
        marking: {type: boolean, description: Whether a concurrent cycle is open}
        warnings:
          type: array
          items: {type: string}
          description: Says so if `reachable` is null because the memory budget has no room to trace the heap
        levels:
          description: The collector's own present amounts
          type: object
          additionalProperties: false
          properties:
            regions: {$ref: "#/components/schemas/Regions"}
    Regions:
      description: "The regions of a `g1` heap, by kind"
      type: object
      required: [sizeBytes, eden, survivor, old, humongous, free, humongousWasteBytes]
      additionalProperties: false
      properties:
        sizeBytes: {type: integer}
        eden: {type: integer}
        survivor: {type: integer}
        old: {type: integer}
        humongous: {type: integer}
        free: {type: integer}
        humongousWasteBytes: {type: integer, description: What humongous objects leave unused in their last regions}
    G1Counts:
      type: object
      required: [concurrentStarts, remarks, mixedCollections, evacuationFailures, eagerlyReclaimed, copiedToOldBytes,
        refinedCards, snapshotEntries]
      additionalProperties: false
      properties:
        concurrentStarts: {type: integer, description: Undone ones too}
        remarks: {type: integer}
        mixedCollections: {type: integer}
        evacuationFailures: {type: integer, description: Pauses}
        eagerlyReclaimed: {type: integer, description: Humongous objects}
        copiedToOldBytes: {type: integer, description: By mixed pauses too}
        refinedCards: {type: integer}
        snapshotEntries: {type: integer, description: References that the pre-barrier logged}
    CardStats:
      type: object
      required: [size, total, used, dirty]
      additionalProperties: false
      properties:
        size: {type: integer}
        total: {type: integer}
        used: {type: integer}
        dirty: {type: integer}
    BotStats:
      type: object
      required: [usedCards, entries, lookups, hops]
      additionalProperties: false
      properties:
        usedCards: {type: integer}
        entries:
          type: object
          additionalProperties: {type: integer}
          description: "By kind: `offset`, or `skip_N` for a back-skip of N cards"
        lookups: {type: integer}
        hops: {type: integer}
    Bot:
      type: object
      required: [cardSize, usedCards, from, entries]
      additionalProperties: false
      properties:
        cardSize: {type: integer}
        usedCards: {type: integer}
        from: {type: integer}
        entries:
          type: array
          items: {type: integer}
          description: "Below the words in a card, a distance in words; from there on, a back-skip by a power of 16"
    BotLookup:
      type: object
      required: [start, bytes, kind, hops, card, entry, walkFrom, blocksWalked]
      additionalProperties: false
      properties:
        start: {type: integer}
        bytes: {type: integer}
        kind: {$ref: "#/components/schemas/BlockKind"}
        hops: {type: array, items: {$ref: "#/components/schemas/Hop"}, description: One for each back-skip}
        card: {type: integer, description: The card at which the back-skips ended}
        entry: {type: integer}
        walkFrom: {type: integer, description: The block that this entry points to}
        blocksWalked: {type: integer}
    Hop:
      type: object
      required: [card, entry, toCard]
      additionalProperties: false
      properties:
        card: {type: integer}
        entry: {type: integer}
        toCard: {type: integer}
    Card:
      type: object
      required: [index, offset, dirty, botEntry]
      additionalProperties: false
      properties:
        index: {type: integer}
        offset: {type: integer}
        dirty: {type: boolean}
        botEntry: {type: integer}
    Cell:
      type: object
      required: [offset, bytes, space, kind, state, age, slots, references]
      additionalProperties: false
      properties:
        offset: {type: integer}
        bytes: {type: integer}
        space: {type: string}
        kind: {$ref: "#/components/schemas/BlockKind"}
        state: {$ref: "#/components/schemas/CellState"}
        age: {type: integer}
        slots: {type: integer}
        references: {type: array, items: {type: [integer, "null"]}, description: The offsets in its first 16 slots}
    HeapMap:
      type: object
      required: [from, to, binBytes, heapBytes, committedBytes, cardSize, sampled, spaces, bins]
      additionalProperties: false
      properties:
        from: {type: integer}
        to: {type: integer}
        binBytes: {type: integer}
        heapBytes: {type: integer, description: "The heap's largest size, and so the end of its offsets"}
        committedBytes: {type: integer}
        cardSize: {type: integer}
        sampled: {type: boolean, description: Whether the bins' bytes are scaled from samples}
        spaces: {type: array, items: {$ref: "#/components/schemas/Space"}}
        bins: {type: array, items: {$ref: "#/components/schemas/Bin"}, description: None for addresses that no space has now}
    Bin:
      type: object
      required: [offset, bytes, dirtyCards]
      additionalProperties: false
      properties:
        offset: {type: integer}
        bytes:
          type: object
          additionalProperties: {type: integer}
          description: By cell state; the rest of the bin holds no object
        dirtyCards: {type: integer}
    RunRequest:
      type: object
      required: [workload]
      additionalProperties: false
      properties:
        label: {$ref: "#/components/schemas/Label"}
        workload: {$ref: "#/components/schemas/Workload"}
        mode: {type: string, enum: [deterministic, threads], default: deterministic}
        seed: {type: integer, default: 1}
        mutators: {type: integer, minimum: 1, default: 1}
        markers: {type: integer, minimum: 1, default: 1}
        verify: {type: boolean, default: false, description: Forced on in `threads` mode when an ordering is weakened}
        keepRoots: {type: boolean, default: false, description: Keep earlier runs' roots}
        timeLimitSeconds: {type: number, minimum: 0.001, default: 600}
        calibration: {anyOf: [{$ref: "#/components/schemas/Calibration"}, {type: "null"}]}
    OneOffRunRequest:
      type: object
      required: [workload]
      additionalProperties: false
      properties:
        label: {$ref: "#/components/schemas/Label"}
        heap: {$ref: "#/components/schemas/HeapSpec"}
        workload: {$ref: "#/components/schemas/Workload"}
        mode: {type: string, enum: [deterministic, threads], default: deterministic}
        seed: {type: integer, default: 1}
        mutators: {type: integer, minimum: 1, default: 1}
        markers: {type: integer, minimum: 1, default: 1}
        verify: {type: boolean, default: false, description: Forced on in `threads` mode when an ordering is weakened}
        keepRoots: {type: boolean, default: false, description: Keep earlier runs' roots}
        timeLimitSeconds: {type: number, minimum: 0.001, default: 600}
        calibration: {anyOf: [{$ref: "#/components/schemas/Calibration"}, {type: "null"}]}
    CollectionRequest:
      type: object
      additionalProperties: false
      properties:
        label: {$ref: "#/components/schemas/Label"}
        kind: {$ref: "#/components/schemas/CollectionKind", default: full}
        verify: {type: boolean, default: false}
    Run:
      description: A run has `workload` and its options. A requested collection has `kind` and `verify`.
      type: object
      required: [id, status, progress, error, warnings, worker, createdAt, startedAt, endedAt, result, timing, heap]
      additionalProperties: false
      properties:
        label: {$ref: "#/components/schemas/Label"}
        id: {type: string}
        status: {$ref: "#/components/schemas/JobStatus"}
        progress: {type: number, minimum: 0, maximum: 1}
        error: {anyOf: [{$ref: "#/components/schemas/JobError"}, {type: "null"}]}
        warnings: {type: array, items: {type: string}}
        worker:
          type: [string, "null"]
          description: "The instance that ran it; null for a sweep, whose points each name theirs"
        createdAt: {type: string, format: date-time}
        startedAt: {type: [string, "null"], format: date-time}
        endedAt: {type: [string, "null"], format: date-time}
        result:
          anyOf: [{$ref: "#/components/schemas/RunResult"}, {type: "null"}]
          description: "After a failure or cancellation, the result so far"
        timing: {anyOf: [{$ref: "#/components/schemas/RunTiming"}, {type: "null"}]}
        heap:
          anyOf: [{type: string}, {$ref: "#/components/schemas/HeapSpec"}]
          description: "The heap's name, or a one-off run's own heap"
        collector: {$ref: "#/components/schemas/Collector", description: The named heap's}
        inputSha256: {type: object, additionalProperties: {type: string}, description: "By name, the digest of each input that it read"}
        kind: {$ref: "#/components/schemas/CollectionKind"}
        workload: {$ref: "#/components/schemas/Workload"}
        mode: {type: string, enum: [deterministic, threads], default: deterministic}
        seed: {type: integer, default: 1}
        mutators: {type: integer, minimum: 1, default: 1}
        markers: {type: integer, minimum: 1, default: 1}
        verify: {type: boolean, default: false, description: Forced on in `threads` mode when an ordering is weakened}
        keepRoots: {type: boolean, default: false, description: Keep earlier runs' roots}
        timeLimitSeconds: {type: number, minimum: 0.001, default: 600}
        calibration: {anyOf: [{$ref: "#/components/schemas/Calibration"}, {type: "null"}]}
    JobError:
      type: object
      required: [kind, message]
      additionalProperties: false
      properties:
        kind:
          type: string
          enum: [out_of_memory, lost_object, stale_header, invalid_input, unreadable_input, budget_spent, time_limit,
            interrupted, internal]
        message: {type: string}
        lostObject: {anyOf: [{$ref: "#/components/schemas/LostObject"}, {type: "null"}]}
    LostObject:
      description: An object that a collection would have freed although a slot refers to it
      type: object
      required: [offset, state, holderOffset, holderState, slot, card, cardDirty]
      additionalProperties: false
      properties:
        offset: {type: integer}
        state: {$ref: "#/components/schemas/CellState"}
        holderOffset: {type: integer}
        holderState: {$ref: "#/components/schemas/CellState"}
        slot: {type: integer}
        card: {type: integer}
        cardDirty: {type: boolean}
    RunResult:
      description: Exact counts for this run alone
      type: object
      required: [allocatedObjects, allocatedBytes, referenceStores, youngCollections, promotionFailures,
        fullCollections, promotedBytes, survivorCopiedBytes, reclaimedBytes, oldUsedBytes, verifiedCollections, cards,
        bot, cells, barrier, marking, workload, inspections, markSteps]
      additionalProperties: false
      properties:
        allocatedObjects: {type: integer}
        allocatedBytes: {type: integer}
        referenceStores: {type: integer}
        youngCollections: {type: integer, description: "Successful ones; for `g1`, every evacuating pause"}
        promotionFailures: {type: integer}
        fullCollections: {type: integer}
        promotedBytes: {type: integer}
        survivorCopiedBytes: {type: integer}
        reclaimedBytes: {type: integer}
        oldUsedBytes: {type: integer}
        committedBytes: {type: integer, description: "The heap's size at the end: young, with both survivors, and old"}
        peakCommittedBytes: {type: integer, description: Its largest size before or after a collection}
        verifiedCollections: {type: integer}
        cards: {$ref: "#/components/schemas/CardCounts"}
        bot: {$ref: "#/components/schemas/BotCounts"}
        cells: {$ref: "#/components/schemas/CellCounts"}
        barrier: {$ref: "#/components/schemas/BarrierCounts"}
        marking: {$ref: "#/components/schemas/MarkingCounts"}
        g1: {$ref: "#/components/schemas/G1Counts"}
        regions: {$ref: "#/components/schemas/Regions", description: At the run's end}
        freeSpace: {anyOf: [{$ref: "#/components/schemas/FreeSpace"}, {type: "null"}], description: Only for `concurrent`}
        workload: {type: object, additionalProperties: {type: integer}, description: The workload's own counts}
        inspections:
          type: array
          items: {type: object, additionalProperties: {$ref: "#/components/schemas/CellView"}}
          description: "For each `inspect` op, the script's roots by id"
        markSteps: {type: array, items: {$ref: "#/components/schemas/MarkStep"}}
        predicted: {$ref: "#/components/schemas/Predicted", description: Only with a calibration}
    CardCounts:
      type: object
      required: [dirtied, scanned, scannedBytes]
      additionalProperties: false
      properties:
        dirtied: {type: integer}
        scanned: {type: integer}
        scannedBytes: {type: integer}
    BotCounts:
      type: object
      required: [lookups, hops, hopHistogram]
      additionalProperties: false
      properties:
        lookups: {type: integer}
        hops: {type: integer}
        hopHistogram: {type: array, items: {$ref: "#/components/schemas/HopBucket"}}
    HopBucket:
      type: object
      required: [maxHops, lookups]
      additionalProperties: false
      properties:
        maxHops: {type: [integer, "null"]}
        lookups: {type: integer}
    CellCounts:
      type: object
      required: [regreyed, transitions]
      additionalProperties: false
      properties:
        regreyed: {type: integer, description: From black to `OldGrey`}
        transitions: {type: array, items: {$ref: "#/components/schemas/Transition"}}
    Transition:
      type: object
      required: [from, to, count]
      additionalProperties: false
      properties:
        from: {$ref: "#/components/schemas/CellState"}
        to: {$ref: "#/components/schemas/CellState"}
        count: {type: integer}
    BarrierCounts:
      type: object
      required: [slowPaths, fences]
      additionalProperties: false
      properties:
        slowPaths: {type: integer}
        fences: {type: integer}
    MarkingCounts:
      type: object
      required: [markedObjects, rescannedObjects, rescannedSlots, fences]
      additionalProperties: false
      properties:
        markedObjects: {type: integer}
        rescannedObjects: {type: integer}
        rescannedSlots: {type: integer}
        fences: {type: integer}
    CellView:
      type: object
      required: [state, space, offset, bytes]
      additionalProperties: false
      properties:
        state: {$ref: "#/components/schemas/CellState"}
        space: {type: string}
        offset: {type: integer}
        bytes: {type: integer}
    MarkStep:
      description: The object that a `mark_step` scanned; all null if none was grey
      type: object
      required: [id, offset, state]
      additionalProperties: false
      properties:
        id: {type: [string, "null"]}
        offset: {type: [integer, "null"]}
        state: {type: [string, "null"]}
    RunTiming:
      description: This host's real times for the simulated work
      type: object
      required: [wallMillis, pauseMillis, cardScanMillis, concurrentMarkMillis, verifyMillis, pauses]
      additionalProperties: false
      properties:
        wallMillis: {type: number, description: Without queueing or verifying}
        pauseMillis: {type: number}
        cardScanMillis:
          type: number
          description: >-
            Generational: the part of young pauses spent on the remembered set, with the copying of the objects found
            there. Concurrent: the time that the collector's threads spent cleaning cards.
        concurrentMarkMillis: {type: number}
        verifyMillis: {type: number}
        pauses: {$ref: "#/components/schemas/PausePercentiles"}
    PausePercentiles:
      type: object
      required: [count, p50Millis, p90Millis, p99Millis, maxMillis]
      additionalProperties: false
      properties:
        count: {type: integer}
        p50Millis: {type: number}
        p90Millis: {type: number}
        p99Millis: {type: number}
        maxMillis: {type: number}
    Collection:
      type: object
      required: [index, kind, cause, promotionFailed, spaces, cells, work, timing]
      additionalProperties: false
      properties:
        index: {type: integer}
        kind: {type: string, enum: [young, full, marking], description: "`marking` is a `g1` cycle's remark and cleanup"}
        variant: {type: [string, "null"], enum: [normal, concurrent_start, prepare_mixed, mixed, null], description: Of a young pause of `g1`}
        cause:
          type: string
          enum: [requested, metadata, allocation_failure, allocation_budget, promotion_failure, last_resort,
            humongous_allocation, marking_done]
        promotionFailed: {type: boolean}
        spaces: {type: array, items: {$ref: "#/components/schemas/SpaceChange"}}
        committedBytes: {type: integer, description: The heap's size afterwards}
        cells: {type: object, additionalProperties: {type: integer}, description: Objects by cell state afterwards}
        work: {$ref: "#/components/schemas/CollectionWork"}
        tenuringThreshold: {type: [integer, "null"]}
        freeSpace: {anyOf: [{$ref: "#/components/schemas/FreeSpace"}, {type: "null"}], description: Only for `concurrent`}
        floatingGarbageBytes: {type: [integer, "null"], description: Only for a verified concurrent cycle}
        timing: {$ref: "#/components/schemas/CollectionTiming"}
    SpaceChange:
      type: object
      required: [name, capacityBytes, beforeBytes, afterBytes]
      additionalProperties: false
      properties:
        name: {type: string}
        capacityBeforeBytes: {type: integer}
        capacityBytes: {type: integer, description: Afterwards}
        beforeBytes: {type: integer}
        afterBytes: {type: integer}
    CollectionWork:
      type: object
      required: [markedObjects, promotedBytes, survivorCopiedBytes, reclaimedBytes, cardsScanned, rescannedObjects,
        botLookups, botHops]
      additionalProperties: {type: integer, description: The collector's own figures}
      properties:
        markedObjects: {type: integer}
        promotedBytes: {type: integer}
        survivorCopiedBytes: {type: integer}
        reclaimedBytes: {type: integer}
        cardsScanned: {type: integer}
        rescannedObjects: {type: integer}
        botLookups: {type: integer}
        botHops: {type: integer}
    CollectionTiming:
      description: Starts are measured from the start of the run
      type: object
      required: [startMillis, pauseMillis, pauses, phases]
      additionalProperties: false
      properties:
        startMillis: {type: number}
        pauseMillis: {type: number}
        pauses: {type: array, items: {$ref: "#/components/schemas/Pause"}}
        phases: {type: array, items: {$ref: "#/components/schemas/Phase"}}
    Pause:
      type: object
      required: [startMillis, millis]
      additionalProperties: false
      properties:
        startMillis: {type: number}
        millis: {type: number}
    Phase:
      type: object
      required: [name, concurrent, millis]
      additionalProperties: false
      properties:
        name: {type: string}
        concurrent: {type: boolean}
        millis: {type: number}
    Workload:
      oneOf:
        - $ref: "#/components/schemas/GcBench"
        - $ref: "#/components/schemas/Cache"
        - $ref: "#/components/schemas/Queue"
        - $ref: "#/components/schemas/Shuffle"
        - $ref: "#/components/schemas/Buffers"
        - $ref: "#/components/schemas/Synthetic"
        - $ref: "#/components/schemas/Recording"
        - $ref: "#/components/schemas/Trace"
        - $ref: "#/components/schemas/HeapDump"
        - $ref: "#/components/schemas/Script"
    GcBench:
      description: Binary trees built beside long-lived data
      type: object
      required: [type]
      additionalProperties: false
      properties:
        type: {type: string, enum: [gcbench]}
        stretchDepth: {type: integer, default: 18}
        longLivedDepth: {type: integer, default: 16}
        arrayLength: {type: integer, default: 500000}
        minDepth: {type: integer, default: 4}
        maxDepth: {type: integer, default: 16}
    Cache:
      description: A table into which every `storeEvery`-th new entry goes at a random slot
      type: object
      required: [type]
      additionalProperties: false
      properties:
        type: {type: string, enum: [cache]}
        slots: {type: integer, default: 50000}
        steps: {type: integer, default: 3000000}
        payloadBytes: {$ref: "#/components/schemas/Size", default: 64}
        storeEvery: {type: integer, default: 1}
    Queue:
      description: A bounded linked queue
      type: object
      required: [type]
      additionalProperties: false
      properties:
        type: {type: string, enum: [queue]}
        capacity: {type: integer, default: 20000}
        steps: {type: integer, default: 3000000}
        payloadBytes: {$ref: "#/components/schemas/Size", default: 32}
        unlink: {type: boolean, default: false, description: Clear a removed link's reference to the next}
    Shuffle:
      description: Keeps moving the only reference to an object from one holder to another
      type: object
      required: [type]
      additionalProperties: false
      properties:
        type: {type: string, enum: [shuffle]}
        objects: {type: integer, default: 2000}
        steps: {type: integer, default: 1000000}
    Buffers:
      description: A ring of large arrays of random sizes, drawn from the run's `seed`
      type: object
      required: [type]
      additionalProperties: false
      properties:
        type: {type: string, enum: [buffers]}
        slots: {type: integer, default: 16}
        steps: {type: integer, default: 300}
        maxBytes: {$ref: "#/components/schemas/Size", default: 2000000}
        refEvery: {type: integer, default: 4, description: "Every so many arrays hold references; 0 for none"}
        smallPerStep: {type: integer, default: 5000}
    Synthetic:
      description: "Long-lived data of a steady size, and a stream of short-lived objects"
      type: object
      required: [type]
      additionalProperties: false
      properties:
        type: {type: string, enum: [synthetic]}
        allocateBytes: {$ref: "#/components/schemas/Size", default: 256m}
        liveBytes: {$ref: "#/components/schemas/Size", default: 8m}
        size: {$ref: "#/components/schemas/Distribution", description: By default lognormal with a mean of 64}
        lifetime:
          $ref: "#/components/schemas/Distribution"
          description: In bytes allocated; by default exponential with a mean of 256k
        storesPerMiB: {type: number, default: 100}
        locality:
          type: number
          minimum: 0
          maximum: 1
          default: 0
          description: The probability that a store goes to the slot after the last
        holderSlots: {type: integer, default: 64}
    Distribution:
      type: object
      additionalProperties: false
      properties:
        type: {type: string, enum: [fixed, uniform, exponential, lognormal]}
        mean: {$ref: "#/components/schemas/Size"}
        spread:
          type: number
          default: 0.5
          description: "For `uniform`, the half-width as a share of the mean; for `lognormal`, sigma"
    Recording:
      description: Replays a recording of a real Java program
      type: object
      required: [type, input]
      additionalProperties: false
      properties:
        type: {type: string, enum: [recording]}
        input: {type: string}
        storesPerMiB: {type: number, minimum: 0, default: 100, description: "Assumed, for a recording that has no stores"}
    Trace:
      description: Replays a GarCoSim trace
      type: object
      required: [type, input]
      additionalProperties: false
      properties:
        type: {type: string, enum: [trace]}
        input: {type: string}
    HeapDump:
      description: Loads an HPROF heap dump
      type: object
      required: [type, input]
      additionalProperties: false
      properties:
        type: {type: string, enum: [heap_dump]}
        input: {type: string}
        churn: {anyOf: [{$ref: "#/components/schemas/Churn"}, {type: "null"}]}
    Churn:
      description: Allocation and stores on the loaded graph. Counts and times then leave the loading out.
      type: object
      additionalProperties: false
      properties:
        allocateBytes: {$ref: "#/components/schemas/Size", default: 256m}
        storesPerMiB: {type: number, default: 100}
        locality: {type: number, minimum: 0, maximum: 1, default: 0}
    Script:
      type: object
      required: [type, ops]
      additionalProperties: false
      properties:
        type: {type: string, enum: [script]}
        ops: {type: array, items: {$ref: "#/components/schemas/ScriptOp"}}
    ScriptOp:
      oneOf:
        - $ref: "#/components/schemas/AllocOp"
        - $ref: "#/components/schemas/StoreOp"
        - $ref: "#/components/schemas/LoadOp"
        - $ref: "#/components/schemas/DropOp"
        - $ref: "#/components/schemas/CycleOp"
        - $ref: "#/components/schemas/PlainOp"
    AllocOp:
      type: object
      required: [op, id]
      additionalProperties: false
      properties:
        op: {type: string, enum: [alloc]}
        id: {type: string, description: Names a root for the new object}
        refs: {type: integer, default: 0}
        bytes:
          anyOf: [{$ref: "#/components/schemas/Size"}, {type: "null"}]
          description: The whole size; by default the least that holds `refs`
    StoreOp:
      type: object
      required: [op, object, slot]
      additionalProperties: false
      properties:
        op: {type: string, enum: [store]}
        object: {type: string}
        slot: {type: integer}
        value: {type: [string, "null"]}
    LoadOp:
      type: object
      required: [op, object, slot, id]
      additionalProperties: false
      properties:
        op: {type: string, enum: [load]}
        object: {type: string}
        slot: {type: integer}
        id: {type: string}
    DropOp:
      type: object
      required: [op, id]
      additionalProperties: false
      properties:
        op: {type: string, enum: [drop]}
        id: {type: string}
    CycleOp:
      type: object
      required: [op]
      additionalProperties: false
      properties:
        op: {type: string, enum: [collect, start_marking]}
        kind: {$ref: "#/components/schemas/CollectionKind", default: full}
    PlainOp:
      type: object
      required: [op]
      additionalProperties: false
      properties:
        op: {type: string, enum: [mark_step, finish_marking, inspect]}
    Input:
      type: object
      required: [name, bytes, sha256, kind, gzip, uncompressedBytes, objects, lines, objectBytes, compactObjectBytes,
        warnings, createdAt]
      additionalProperties: false
      properties:
        name: {type: string}
        bytes: {type: integer, description: As uploaded}
        sha256: {type: string}
        kind: {type: string, enum: [recording, gc_log, trace, heap_dump]}
        gzip: {type: boolean}
        uncompressedBytes: {type: integer}
        objects: {type: [integer, "null"], description: "A recording's or a trace's allocations, or a dump's objects and classes"}
        lines: {type: [integer, "null"], description: Of a trace or a GC log}
        objectBytes: {type: [integer, "null"], description: What a dump's objects take with HotSpot's default headers}
        compactObjectBytes: {type: [integer, "null"], description: The same with compact headers}
        dumps: {type: [integer, "null"], description: "The heap dumps in the file, of which the last is described and loaded"}
        formatVersion: {type: integer, description: "Of a recording, as are the fields down to surviveMost"}
        jdk:
          type: [integer, string, "null"]
          description: The release that a recorded program ran on, or the version that a GC log gives
        samples: {type: integer}
        allocatedBytes: {type: integer}
        skippedBytes: {type: integer, description: The warm-up that was left out}
        explicitCollections: {type: integer, description: The program's calls of System.gc()}
        maxLiveBytes: {type: integer, description: The largest in liveSize}
        liveSize: {type: array, items: {$ref: "#/components/schemas/LivePoint"}}
        sizes: {type: array, items: {$ref: "#/components/schemas/ObjectBucket"}}
        lifetimes: {type: array, items: {$ref: "#/components/schemas/ObjectBucket"}, description: In bytes allocated}
        untilCollectionBytes: {type: integer, description: Of objects whose life ends with the next collection}
        neverDieBytes: {type: integer, description: Of objects that are alive at the end}
        allocateMost: {type: array, items: {$ref: "#/components/schemas/ClassShare"}}
        softlyHeldBytes: {type: [integer, "null"], description: "The allocation that only soft references held; null in format 1"}
        mutatorMillis: {type: [number, "null"], description: "The program's time without pauses and without the recorder's work; null in format 1"}
        stopped: {type: [boolean, "null"], description: "Whether a limit of time or bytes ended the recording, and not the program"}
        stores: {anyOf: [{$ref: "#/components/schemas/StoreSummary"}, {type: "null"}], description: Null if they were not recorded}
        surviveMost: {type: array, items: {$ref: "#/components/schemas/ClassShare"}}
        collector: {type: string, enum: [serial, parallel, g1], description: "Of a GC log, as are the fields down to missing"}
        pauses: {type: integer, description: "Every finished pause, remarks and cleanups too"}
        pauseMillis: {type: number, description: Their sum}
        elapsedMillis: {type: [number, "null"], description: Up to the last pause}
        throughput: {type: [number, "null"], description: The share of that outside pauses}
        heapBytes: {type: [integer, "null"]}
        youngBytes: {type: [integer, "null"], description: The largest young generation}
        regionBytes: {type: [integer, "null"]}
        jvmFlags: {type: [string, "null"], description: "Those that can be inferred from a log, or the heap flags of a recorded command; null in format 1"}
        unknownFlags: {type: array, items: {type: string}, description: Those that shape such a heap and are not shown}
        simulated: {type: boolean, description: "Whether HeapLab wrote it, so that it is no evidence"}
        machine:
          description: As the JVM of a log or a recording saw it
          type: [object, "null"]
          properties: {memoryBytes: {type: integer}, processors: {type: integer}}
        kinds: {type: array, items: {$ref: "#/components/schemas/PausesOfAKind"}}
        causes: {type: object, additionalProperties: {type: integer}, description: Pauses by cause}
        failedPauses: {type: integer, description: Those that could not move some object}
        allocatedBytesPerSecond: {type: [integer, "null"]}
        promotedBytes: {type: [integer, "null"]}
        promotedBytesPerSecond: {type: [integer, "null"]}
        unreadPauses: {type: integer, description: "Pause lines that were not understood, and are in no figure"}
        unreadExamples: {type: array, items: {$ref: "#/components/schemas/UnreadLine"}}
        missing: {type: array, items: {$ref: "#/components/schemas/MissingDetail"}}
        warnings: {type: array, items: {type: string}}
        createdAt: {type: string, format: date-time}
    PausesOfAKind:
      description: Percentiles have three significant digits
      type: object
      required: [kind, pauses, totalMillis, p50Millis, p90Millis, p99Millis, maxMillis]
      additionalProperties: false
      properties:
        kind: {$ref: "#/components/schemas/PauseKind"}
        pauses: {type: integer}
        totalMillis: {type: number}
        p50Millis: {type: number}
        p90Millis: {type: number}
        p99Millis: {type: number}
        maxMillis: {type: number}
    PauseKind:
      type: string
      enum: [young, mixed, full, remark, cleanup]
    UnreadLine:
      type: object
      required: [line, text]
      additionalProperties: false
      properties:
        line: {type: integer}
        text: {type: string}
    MissingDetail:
      description: A field that is null, and the JVM option that would have given it
      type: object
      required: [field, option]
      additionalProperties: false
      properties:
        field: {type: string}
        option: {type: string}
    LoggedPause:
      description: What the log has too little detail for is null
      type: object
      required: [line, gcId, kind, title, cause, outcome, startMillis, millis, beforeBytes, afterBytes, capacityBytes,
        youngBeforeBytes, survivorBytes, promotedBytes, oldBytes]
      additionalProperties: false
      properties:
        line: {type: integer, description: Where it ends}
        gcId: {type: integer}
        kind: {$ref: "#/components/schemas/PauseKind"}
        title: {type: string, description: As the JVM wrote it}
        cause: {type: [string, "null"]}
        outcome:
          type: string
          enum: [done, failed, skipped, enclosing]
          description: "`skipped` gave way to a full pause at once; `enclosing` includes the full pause before it"
        startMillis: {type: [number, "null"], description: On the log's clock}
        millis: {type: number}
        beforeBytes: {type: integer}
        afterBytes: {type: integer}
        capacityBytes: {type: integer}
        youngBeforeBytes: {type: [integer, "null"]}
        survivorBytes: {type: [integer, "null"]}
        promotedBytes: {type: [integer, "null"]}
        oldBytes: {type: [integer, "null"]}
    Calibration:
      description: GC logs of the heap's collector, from one program on one machine. Give either field, or both
      type: object
      additionalProperties: false
      properties:
        input: {type: [string, "null"]}
        inputs: {type: [array, "null"], maxItems: 8, items: {type: string}}
    Predicted:
      description: >-
        Pauses in the milliseconds of the machine that wrote the logs. A figure is null only in the result of an earlier
        release, whose logs lacked such pauses
      type: object
      required: [pauseMillis, maxPauseMillis, youngPauseMillis, meanYoungPauseMillis, maxYoungPauseMillis, ranges,
        unpriced, fit]
      additionalProperties: false
      properties:
        pauseMillis: {type: [number, "null"], description: The sum of all pauses}
        maxPauseMillis: {type: [number, "null"]}
        youngPauseMillis: {type: [number, "null"], description: "Their sum, with the mixed ones"}
        meanYoungPauseMillis: {type: [number, "null"]}
        maxYoungPauseMillis: {type: [number, "null"]}
        mixedPauseMillis: {type: [number, "null"]}
        meanMixedPauseMillis: {type: [number, "null"]}
        maxMixedPauseMillis: {type: [number, "null"]}
        fullPauseMillis: {type: [number, "null"]}
        meanFullPauseMillis: {type: [number, "null"]}
        maxFullPauseMillis: {type: [number, "null"]}
        remarkPauseMillis: {type: [number, "null"]}
        meanRemarkPauseMillis: {type: [number, "null"]}
        maxRemarkPauseMillis: {type: [number, "null"]}
        cleanupPauseMillis: {type: [number, "null"]}
        meanCleanupPauseMillis: {type: [number, "null"]}
        maxCleanupPauseMillis: {type: [number, "null"]}
        cardScanMillis: {type: number, description: The part of pauseMillis that goes to scanning cards}
        ranges:
          type: object
          description: For each figure, the range that should hold the real one four times in five
          additionalProperties: {anyOf: [{$ref: "#/components/schemas/TimeRange"}, {type: "null"}]}
        unpriced: {type: array, items: {$ref: "#/components/schemas/UnpricedPauses"}}
        fit: {type: array, items: {$ref: "#/components/schemas/PausePrice"}}
    TimeRange:
      type: object
      required: [low, high]
      additionalProperties: false
      properties:
        low: {type: number}
        high: {type: number}
    UnpricedPauses:
      description: Pauses of the run, of a kind that the logs do not have. They get the usual price for that machine
      type: object
      required: [kind, pauses]
      additionalProperties: false
      properties:
        kind: {$ref: "#/components/schemas/PauseKind"}
        pauses: {type: integer}
    PausePrice:
      type: object
      required: [kind, pauses, fixedMillis, millisPerMiB, spanBytes, spanExponent, medianError]
      additionalProperties: false
      properties:
        kind: {$ref: "#/components/schemas/PauseKind"}
        pauses: {type: integer, description: Those that it was fitted to}
        fixedMillis: {type: number}
        millisPerMiB: {type: object, additionalProperties: {type: number}, description: By what the bytes are of}
        spanBytes: {type: integer, description: The size of what is collected at which these prices hold}
        spanExponent: {type: number, description: They grow with this power of that size}
        medianError: {type: number, description: "Of the price, on the logs' own pauses"}
    Validation:
      type: object
      required: [run, log, verdict, summary, scale, allocatedBytes, flags, figures, series, warnings]
      additionalProperties: false
      properties:
        run: {type: string}
        log: {type: string}
        verdict: {type: string, enum: [agrees, roughly, disagrees, flags_differ]}
        summary: {type: string}
        scale: {type: number, description: "What the run's totals are multiplied by, so that both allocate the same"}
        allocatedBytes:
          type: object
          required: [log, run]
          additionalProperties: false
          properties: {log: {type: integer}, run: {type: integer}}
        flags: {type: array, items: {$ref: "#/components/schemas/ComparedSetting"}}
        figures: {type: array, items: {$ref: "#/components/schemas/ComparedFigure"}}
        series:
          type: object
          description: The heap after collections, thinned to at most 256 on each side
          required: [log, run]
          additionalProperties: false
          properties:
            log: {type: array, items: {$ref: "#/components/schemas/HeapAfter"}}
            run: {type: array, items: {$ref: "#/components/schemas/HeapAfter"}}
        warnings: {type: array, items: {type: string}}
    ComparedSetting:
      description: A switch is 0 or 1. A young size is null where it is not fixed
      type: object
      required: [name, log, run, same]
      additionalProperties: false
      properties:
        name: {type: string}
        log: {type: [integer, "null"]}
        run: {type: [integer, "null"]}
        same: {type: boolean}
    ComparedFigure:
      type: object
      required: [name, unit, log, run, error]
      additionalProperties: false
      properties:
        name: {type: string}
        unit: {type: string, enum: [count, bytes]}
        log: {type: [integer, "null"]}
        run: {type: [number, "null"]}
        error: {type: [number, "null"], description: "Relative to the log's; null if that is 0 or unknown"}
    HeapAfter:
      description: A collection of the log also has the errors of the run's nearest
      type: object
      required: [allocatedBytes, afterBytes, survivorBytes]
      additionalProperties: false
      properties:
        allocatedBytes: {type: integer}
        afterBytes: {type: integer}
        survivorBytes: {type: [integer, "null"]}
        afterError: {type: [number, "null"]}
        survivorError: {type: [number, "null"]}
    StoreSummary:
      description: A recorded program's stores into objects that had survived a collection
      type: object
      required: [dirtyCardsPerMiB, oldToYoungMost]
      additionalProperties: false
      properties:
        dirtyCardsPerMiB: {type: number, description: "Cards of 512 bytes for each MiB allocated, counted anew after every few MiB"}
        oldToYoungMost:
          description: The 20 classes whose old objects most often had a young one stored in them
          type: array
          items:
            type: object
            required: [name, stores]
            additionalProperties: false
            properties:
              name: {type: string}
              stores: {type: integer, description: Those into one slot count once in every few MiB of allocation}
    LivePoint:
      type: object
      required: [allocatedBytes, liveBytes]
      additionalProperties: false
      properties:
        allocatedBytes: {type: integer}
        liveBytes: {type: integer}
    ObjectBucket:
      description: The objects whose size or lifetime is up to a power of two, and above the bucket before
      type: object
      required: [upToBytes, objects, bytes]
      additionalProperties: false
      properties:
        upToBytes: {type: integer}
        objects: {type: integer}
        bytes: {type: integer}
    ClassShare:
      type: object
      required: [name, objects, allocatedBytes, survivingBytes]
      additionalProperties: false
      properties:
        name: {type: string}
        objects: {type: integer}
        allocatedBytes: {type: integer}
        survivingBytes: {type: integer, description: "Of those that outlive 32 MiB of allocation, the next collection or the recording"}
    HeapPage:
      type: object
      required: [items, next]
      additionalProperties: false
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Heap"}}
        next: {type: [string, "null"], description: The `after` of the next page}
    CardPage:
      type: object
      required: [items, next]
      additionalProperties: false
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Card"}}
        next: {type: [string, "null"], description: The `after` of the next page}
    CellPage:
      type: object
      required: [items, next]
      additionalProperties: false
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Cell"}}
        next: {type: [string, "null"], description: The `after` of the next page}
    RunPage:
      type: object
      required: [items, next]
      additionalProperties: false
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Run"}}
        next: {type: [string, "null"], description: The `after` of the next page}
    CollectionPage:
      type: object
      required: [items, next]
      additionalProperties: false
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Collection"}}
        next: {type: [string, "null"], description: The `after` of the next page}
    InputPage:
      type: object
      required: [items, next]
      additionalProperties: false
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Input"}}
        next: {type: [string, "null"], description: The `after` of the next page}
    LoggedPausePage:
      type: object
      required: [items, next]
      additionalProperties: false
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/LoggedPause"}}
        next: {type: [string, "null"], description: The `after` of the next page}
    SweepPage:
      type: object
      required: [items, next]
      additionalProperties: false
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Sweep"}}
        next: {type: [string, "null"], description: The `after` of the next page}
    PointPage:
      type: object
      required: [items, next]
      additionalProperties: false
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Point"}}
        next: {type: [string, "null"], description: The `after` of the next page}
    CheckPage:
      type: object
      required: [items, next]
      additionalProperties: false
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Check"}}
        next: {type: [string, "null"], description: The `after` of the next page}
    ProtocolPage:
      type: object
      required: [items, next]
      additionalProperties: false
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Protocol"}}
        next: {type: [string, "null"], description: The `after` of the next page}
    ScenarioPage:
      type: object
      required: [items, next]
      additionalProperties: false
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Scenario"}}
        next: {type: [string, "null"], description: The `after` of the next page}
