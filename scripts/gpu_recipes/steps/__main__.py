from gpu_recipes.steps.commands import main

raise SystemExit(main())
