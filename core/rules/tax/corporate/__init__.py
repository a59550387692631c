"""법인세: the tax on a company's income, and the checks of company law that go with its return."""
