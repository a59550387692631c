"""Made-up small companies, each with one hidden cause of a finding, or with none.

Nothing here may depend on how Jupan investigates: these books are the truth that it is measured against.
"""
