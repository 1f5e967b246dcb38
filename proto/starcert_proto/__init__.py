"""The stubs generated from the proto. Unlike the other starcert_* packages, they are public."""
