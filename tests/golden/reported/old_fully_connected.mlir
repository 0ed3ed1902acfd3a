// Written for LLVM 19. Fault seen in other tools: old file does not open.
// answer: tensor<3x11xf32>
func.func @main(%x: tensor<3x20xf32>, %w: tensor<11x20xf32>, %bias: tensor<11xf32>) -> tensor<?x?xf32> {
  %logits = tosa.fully_connected %x, %w, %bias : (tensor<3x20xf32>, tensor<11x20xf32>, tensor<11xf32>) -> tensor<?x?xf32>
  //> %logits: [3, 11]
  return %logits : tensor<?x?xf32>
}
