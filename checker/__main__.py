from mlir_prove.checker.cli import main

raise SystemExit(main())
