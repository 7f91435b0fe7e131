from kinword.cli import main

main()
