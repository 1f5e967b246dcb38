"""The servers: gRPC, and HTTP for the workbench."""
