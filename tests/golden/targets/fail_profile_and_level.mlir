// Each violation has its value and limit; for a dynamic size the limit is a requirement.
// options: --profile pro_fp --level 8k
func.func @main(%x: tensor<1x8x16x16xbf16>, %v: tensor<?x1024x1024xf32>) -> tensor<?x?x?xf32> {
  %a = tosa.tanh %x : (tensor<1x8x16x16xbf16>) -> tensor<1x8x16x16xbf16>
  //> %a: [1, 8, 16, 16]
  //> error[target.extension]: tanh of bf16 needs the extension bf16, which the target lacks
  %s = tosa.const_shape {values = dense<[1, 1, 1, 1, 8, 16, 16]> : tensor<7xindex>} : () -> !tosa.shape<7>
  %r = tosa.reshape %a, %s : (tensor<1x8x16x16xbf16>, !tosa.shape<7>) -> tensor<*xbf16>
  //> %r: [1, 1, 1, 1, 8, 16, 16]
  //> error[target.extension]: reshape of bf16 needs the extension bf16, which the target lacks
  //> error[level.max_rank]: the rank of `%r` is 7, but level 8k allows at most 6 (MAX_RANK)
  %e = tosa.exp %v : (tensor<?x1024x1024xf32>) -> tensor<?x?x?xf32>
  //> %e: [v_0, 1024, 1024]
  return %e : tensor<?x?x?xf32>
}
//> requires: v_0 ≤ 511 (from %e)
