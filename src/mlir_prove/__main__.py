from mlir_prove.checker.cli import run_and_exit

run_and_exit()
