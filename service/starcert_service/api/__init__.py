"""The values that callers give and get: options, results, reports and errors."""
