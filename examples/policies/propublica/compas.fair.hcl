# ProPublica's finding on the COMPAS risk score, from the counts that it published in 2016.
# Of those who did not reoffend, 44.85% of Black defendants and 23.45% of white
# defendants were rated high risk. The bound is ours, and the policy fails it.

dataset "compas" {
  path      = "counts.csv"
  frequency = row.people
  observed  = row.reoffended == "no" # the favourable outcome is not reoffending
  predicted = row.rated == "low risk"
}

facet "race" {
  by        = [row.race]
  reference = row.race == "White"
}

# ProPublica calls this the false positive rate, as its positive is a high rating.
rule "wrongly_rated_high_risk" {
  dataset  = dataset.compas
  facet    = facet.race
  metric   = "false_negative_rate"
  severity = "info"
}

rule "errors_fall_evenly" {
  dataset    = dataset.compas
  facet      = facet.race
  metric     = "treatment_equality"
  min        = -0.25
  max        = 0.25
  confidence = 0.95
}
