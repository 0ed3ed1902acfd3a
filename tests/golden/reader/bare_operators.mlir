// Operators with no function around them form one, whose inputs are their undefined names.
%sum = tosa.add %left, %right : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<?x?xf32>
//> %sum: [2, 3]
%again = tosa.sub %sum, %left : (tensor<?x?xf32>, tensor<2x1xf32>) -> tensor<?x?xf32>
//> %again: [2, 3]
