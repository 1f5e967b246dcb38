"""Between the service's values and the proto's messages, for both ends of the wire."""
