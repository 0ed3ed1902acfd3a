// Written for LLVM 19. Fault seen in other tools: crash on invalid graph.
// answer: error: tile has 1 multiple for a rank 3 input
// cause: %tiled mentions multiples 1 3
func.func @main(%x: tensor<2x3x4xf32>) -> tensor<*xf32> {
  %tiled = tosa.tile %x {multiples = array<i64: 2>} : (tensor<2x3x4xf32>) -> tensor<*xf32>
  //> %tiled: [?, ?, ?]
  //> error[tile.multiples]: `multiples` has 1 entry, but `%x` has rank 3 and needs 3
  return %tiled : tensor<*xf32>
}
