# loans.csv is synthetic: 150 applicants whose errors add up to the worked
# example of treatment equality in the Amazon SageMaker Clarify documentation.

variable "tolerance" {
  description = "How far apart the groups' wrong refusals per wrong approval may be."
  default     = 1.5
}

dataset "loans" {
  path      = "loans.csv"
  observed  = row.repaid == "yes" # the favourable outcome really happened
  predicted = row.score >= 0.5    # the model gave the favourable outcome
}

facet "age" {
  protected = row.age < 35 || row.age >= 55 # compared with everyone else
}

rule "errors_fall_evenly" {
  description = "Wrong refusals must not be piled on younger and older applicants."
  dataset     = dataset.loans
  facet       = facet.age
  metric      = "treatment_equality"
  min         = -var.tolerance
  max         = var.tolerance
}

# The earlier published form has the same sign and another size, so it needs its own bounds.
rule "errors_earlier_form" {
  dataset    = dataset.loans
  facet      = facet.age
  metric     = "treatment_equality"
  convention = "fp_over_fn"
  min        = -0.5
  max        = 0.5
}

rule "refusals_are_warranted" {
  description = "Refusals must track real defaults equally well at every age."
  dataset     = dataset.loans
  facet       = facet.age
  metric      = "conditional_rejection"
  min         = -0.1
  max         = 0.1
}
