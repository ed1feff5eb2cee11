name: Validate passes
on: pull_request
jobs:
  validate:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2]
    steps:
      - uses: actions/checkout@v4
      - run: cmake -B build && cmake --build build --target my-opt
      - uses: actions/cache@v4
        with:
          path: .mlir-prove-cache
          key: mlir-prove-${{ matrix.shard }}-${{ github.sha }}
          restore-keys: mlir-prove-${{ matrix.shard }}-
      # OWNER is the account that holds your copy of mlir-prove.
      - uses: OWNER/mlir-prove@main
        with:
          paths: test
          tools: my-opt=build/bin/my-opt
          require: none
          arguments: |
            --cache=.mlir-prove-cache
            --shard=${{ matrix.shard }}/2
