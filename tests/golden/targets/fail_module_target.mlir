// The module names its own target.
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int], extensions = []>} {
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %y = tosa.exp %x : (tensor<4xf32>) -> tensor<4xf32>
  //> %y: [4]
  //> error[target.profile]: exp of f32 needs the profile pro_fp, which the target lacks
  return %y : tensor<4xf32>
}
}
