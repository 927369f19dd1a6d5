version = 1 # error: A policy file has no attribute "version"

rules "a" {} # error: Did you mean "rule"?
check "a" {} # error: Did you mean "rule"?
rule {}      # error: takes one name
rule "a b" {} # error: takes one name
locals "a" {} # error: takes no name

variable "unset" {} # error: --var unset=VALUE
variable "unset" {} # error: already declared

variable "typed" {
  type    = number
  default = "many" # error: a number is required
}

variable "odd_type" {
  type = integer # error: not a valid type
}

variable "checked" {
  default = 3 # error: It must be under 1.
  validation {
    condition     = var.checked < 1
    error_message = "It must be under 1."
  }
}

metric "di" { # error: built-in
  formula = protected.n
}

metric "counts" {
  formula = protected.fn-reference.fn # error: spaces around the minus
}

metric "constant" {
  formula = 1 # error: arithmetic on counts
}

metric "nobody" {
  formula = reference.n # error: counts nobody in protected
}

metric "compared" {
  formula = protected.n > 1 # error: Not allowed in a formula
}

metric "alone" {
  formula = protected.n
  parity  = 1 # error: has no reference
}

module "remote" {
  source = "git::ssh://example.invalid/pack" # error: Not a local folder
}

module "absent" {
  source = "nowhere" # error: No such policy
}
