# This policy fails on purpose. Its data is synthetic: the lending example after
# a retraining that wrongly refuses four more of the younger and older applicants.

dataset "loans" {
  path      = "loans.csv"
  observed  = row.repaid == "yes"
  predicted = row.score >= 0.5
}

facet "age" {
  protected = row.age < 35 || row.age >= 55
}

rule "errors_fall_evenly" {
  description = "Wrong refusals must not be piled on younger and older applicants."
  dataset     = dataset.loans
  facet       = facet.age
  metric      = "treatment_equality"
  min         = -1.5
  max         = 1.5
}
