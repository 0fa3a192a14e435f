"""What every view shares: decorators, URL converters, rate limits and links."""
