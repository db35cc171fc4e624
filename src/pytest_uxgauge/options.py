"""The names of the plugin's flag and of its setting."""

UPDATE, BASELINES = "--uxgauge-update", "uxgauge_baselines"
