// Written for LLVM 22. Fault seen in other tools: invalid graph accepted.
// answer: error: gather values have N=2 but indices have N=3
// cause: %picked mentions 2 3
func.func @main(%values: tensor<2x9x4xf32>, %indices: tensor<3x5xi32>) -> tensor<?x?x?xf32> {
  %picked = tosa.gather %values, %indices : (tensor<2x9x4xf32>, tensor<3x5xi32>) -> tensor<?x?x?xf32>
  //> %picked: [?, 5, 4]
  //> error[gather.batch]: batch sizes differ: `%values` has 2 on axis 0, but `%indices` has 3 on axis 0
  return %picked : tensor<?x?x?xf32>
}
