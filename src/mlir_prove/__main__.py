from mlir_prove.checker.__main__ import main

main()
