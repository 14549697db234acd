from birg_site.cli import main

main()
