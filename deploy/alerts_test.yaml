# For `promtool test rules`.
rule_files: [alerts.yaml]
tests:
  - interval: 1m
    input_series:
      - { series: starcert_engine_disagreements_total, values: 0x19 1x30 }
      - { series: 'starcert_worker_restarts_total{cause="cancelled"}', values: 0+9x50 }
      - { series: 'starcert_worker_restarts_total{cause="crash"}', values: 0x19 1+1x30 }
      - { series: 'starcert_calls_total{code="OK"}', values: 0+900x50 }
      - { series: 'starcert_calls_total{code="RESOURCE_EXHAUSTED"}', values: 0x19 0+600x30 }
    promql_expr_test:
      - { eval_time: 15m, expr: ALERTS, exp_samples: [] }
      - eval_time: 26m
        expr: count by (alertname) (ALERTS{alertstate="firing"})
        exp_samples:
          - { labels: '{alertname="StarcertEnginesDisagree"}', value: 1 }
          - { labels: '{alertname="StarcertWorkersCrash"}', value: 1 }
      - eval_time: 45m
        expr: count by (alertname) (ALERTS{alertstate="firing"})
        exp_samples:
          - { labels: '{alertname="StarcertWorkersCrash"}', value: 1 }
          - { labels: '{alertname="StarcertRefusesCalls"}', value: 1 }
