from uxgauge.cli import main

main()
