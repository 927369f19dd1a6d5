# A whole audit of a candidate lending model, on synthetic data: every group,
# intervals, a comparison with the model in production, and a waiver. It fails on
# purpose, as the candidate is harder on the youngest applicants.

locals {
  repaid   = row.repaid == "yes"
  approved = row.score >= 0.5
}

dataset "candidate" {
  path      = "candidate.csv"
  observed  = local.repaid
  predicted = local.approved
}

dataset "production" {
  path      = "production.csv"
  observed  = local.repaid
  predicted = local.approved
}

facet "age" {
  by = [bins(row.age, [25, 45])]
}

facet "sex_and_region" {
  by        = [row.sex, row.region]
  reference = "most_selected"
  unknown   = ["Not stated"]

  exclude {
    below_size = 30
    reason     = "Overseas lending is a pilot, with too few applicants to measure."
  }
}

rule "approval_rates" {
  description    = "No group is approved at under four fifths of the best group's rate."
  dataset        = dataset.candidate
  facet          = facet.sex_and_region
  metric         = "disparate_impact"
  min            = 0.8
  min_group_size = 30
  confidence     = 0.95
}

rule "no_worse_than_production" {
  description    = "Refusals must track real defaults as evenly as they do in production."
  dataset        = dataset.candidate
  facet          = facet.age
  metric         = "conditional_rejection"
  baseline       = dataset.production
  max_regression = 0.15
  confidence     = 0.95
}

rule "errors_by_age" {
  description = "Wrong refusals must not be piled on any age band."
  dataset     = dataset.candidate
  facet       = facet.age
  metric      = "treatment_equality"
  min         = -1.5
  max         = 1.5
  confidence  = 0.95
}

waiver "youngest_applicants" {
  rule        = rule.errors_by_age
  groups      = ["< 25"]
  max         = 12
  reason      = "Thin credit files. Retraining with rent payments is under way."
  approved_by = "Model risk committee"
  expires     = "2099-06-30" # far off, so that the example keeps working
}
