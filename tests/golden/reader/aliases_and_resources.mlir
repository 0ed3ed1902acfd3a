// Aliases, locations, quantized types, and permutations in hex and in a resource.
!q = !quant.uniform<i8<-127:127>:f32:0, {0.5, 0.25:3}>
!input = tensor<2x3x4x!q>
#swap = dense<"0x010000000000000002000000"> : tensor<3xi32>
module @outer attributes {my.flag} {
  builtin.module {
    func.func public @"odd name"(%x: !input loc("a.py":1:2)) -> tensor<?x?x?x!q> attributes {my.map = affine_map<(i) -> (i)>} {
    //> %x: [2, 3, 4]
      %hex = "tosa.const"() <{value = #swap}> : () -> tensor<3xi32> loc(#loc)
      %blob = arith.constant dense_resource<rotate> : tensor<3xi32>
      //> %blob: [3]
      %elided = "tosa.const"() <{value = dense_resource<__elided__> : tensor<3xi32>}> : () -> tensor<3xi32>
      %a = tosa.transpose %x, %hex : (!input, tensor<3xi32>) -> tensor<?x?x?x!q> loc(fused["x", #loc])
      //> %a: [3, 2, 4]
      %b = tosa.transpose %x, %blob : (!input, tensor<3xi32>) -> tensor<?x?x?x!q>
      //> %b: [4, 2, 3]
      %c = tosa.transpose %x, %elided : (!input, tensor<3xi32>) -> tensor<?x?x?x!q>
      //> %c: [?, ?, ?]
      func.return %a : tensor<?x?x?x!q> loc(#loc)
    } loc(#loc)
  }
}
#loc = loc("model.py":3:4)
{-#
  dialect_resources: { builtin: { rotate: "0x04000000020000000000000001000000" } }
#-}
