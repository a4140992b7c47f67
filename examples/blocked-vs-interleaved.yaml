# yaml-language-server: $schema=../docs/reference/experiment.schema.json
#
# The fraction study of Patel, Liu and Koedinger (DataShop data set 1706, 78 students), with its 48 problems.
# The observed error rates are summary figures from that data set.
name: Blocked or interleaved fraction practice
tutor: fractions
preset: extended
students: 150
seed: 1

# Fitted to the interleaved curve alone. To fit them again, add: --students 100 --fit interleaved
variation:
  earlierPractice: 25.3
  slips: 0.0341
  forgetting: 0.397

# Add with the same denominator, add with different ones, multiply.
problems:
  AS: [11/2+3/2, 1/7+3/7, 2/3+4/3, 2/5+4/5, 2/6+3/6, 2/9+3/9, 3/7+4/7, 3/8+7/8, 5/4+3/4, 7/9+4/9]
  AD: [1/2+2/3, 1/3+3/2, 1/4+4/5, 2/3+3/5, 3/7+2/8, 4/5+2/7, 4/9+3/4, 5/3+2/5, 5/3+9/8, 5/6+1/7, 5/6+5/7,
    5/9+3/7, 6/7+1/6, 7/8+1/3]
  M: [11/9*2/3, 1/2*2/3, 1/3*1/6, 1/3*3/2, 1/3*4/9, 1/6*1/3, 2/3*1/2, 3/2*1/3, 3/2*1/4, 3/4*1/8, 3/7*2/8,
    4/5*2/7, 4/5*3/10, 4/9*1/3, 4/9*3/4, 5/3*2/5, 5/3*9/8, 5/4*1/2, 5/6*1/7, 5/6*2/3, 5/9*3/7, 6/7*1/6,
    7/10*2/5, 7/8*1/4]
posttest: 12

conditions:
  blocked:
    order: blocked
    observed: # only drawn beside the prediction
      by: opportunity
      error: { 1: 0.303, 2: 0.17, 3: 0.135, 4: 0.114, 5: 0.138, 6: 0.092, 8: 0.066, 10: 0.067 }
  interleaved:
    order: shuffled
    observed:
      by: opportunity
      error: { 1: 0.339, 2: 0.209, 3: 0.182, 4: 0.16, 5: 0.147, 6: 0.119, 8: 0.101, 10: 0.114 }
