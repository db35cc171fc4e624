"""All that uxgauge knows about what its earlier releases stored. No other package tells one release from another."""
