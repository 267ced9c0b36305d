from cclust_viz.cli import main

main()
