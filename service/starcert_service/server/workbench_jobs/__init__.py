"""What the workbench's page asks of the service. Each job runs in a worker, like any other."""
