from gpu_recipes.cli import main

raise SystemExit(main())
