// What the last operator needs shows on the input and on what lies between.
func.func @main(%x: tensor<?x?x?xf32> {shapewright.shape = "B, S, C"}, %w: tensor<?x64x8xf32>, %u: tensor<*xf32>) -> tensor<*xf32> {
//> %x: [B, S, C] = [B, S, 64]
//> %u: [B, 8, u_2]
  %zp = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %e = tosa.exp %x : (tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  //> %e: [B, S, C] = [B, S, 64]
  %a = tosa.abs %u : (tensor<*xf32>) -> tensor<*xf32>
  //> %a: [B, 8, u_2]
  %y = tosa.matmul %e, %w, %zp, %zp : (tensor<?x?x?xf32>, tensor<?x64x8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?xf32>
  //> %y: [B, S, 8]
  %z = tosa.matmul %y, %a, %zp, %zp : (tensor<?x?x?xf32>, tensor<*xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  //> %z: [B, S, u_2]
  return %z : tensor<*xf32>
}
//> requires: C = 64 (from %y)
//> requires: w_0 = B (from %y)
//> requires: u_0 = B (from %z)
//> requires: u_1 = 8 (from %z)
