# The indexer's share of a Prometheus configuration.
rule_files:
  - alerts.yml
scrape_configs:
  - job_name: indexer
    scrape_interval: 1m
    static_configs:
      - targets: ["127.0.0.1:8643"]
