# Prometheus rules.
groups:
  - name: starcert
    rules:
      - alert: StarcertEnginesDisagree
        expr: increase(starcert_engine_disagreements_total[15m]) > 0
        labels: { severity: page }
        annotations:
          summary: Two engines contradicted each other, which is a bug. The log has the puzzle.
      - alert: StarcertWorkersCrash
        expr: increase(starcert_worker_restarts_total{cause="crash"}[15m]) > 3
        labels: { severity: warning }
        annotations:
          summary: Worker processes keep dying.
      - alert: StarcertRefusesCalls
        expr: rate(starcert_calls_total{code="RESOURCE_EXHAUSTED"}[5m]) > 1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Calls are being refused at a limit. Add replicas, or raise it.
