// Written for LLVM 22. Fault seen in other tools: crash on unranked tensor.
// answer: tensor<3x7xi8>
func.func @main(%x: tensor<3x7xi8>) -> tensor<*xi8> {
  %lut = "tosa.const"() {values = dense<1> : tensor<256xi8>} : () -> tensor<256xi8>
  %mapped = tosa.table %x, %lut : (tensor<3x7xi8>, tensor<256xi8>) -> tensor<*xi8>
  //> %mapped: [3, 7]
  return %mapped : tensor<*xi8>
}
