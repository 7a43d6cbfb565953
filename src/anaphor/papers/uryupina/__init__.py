"""Uryupina (2006) and her baseline, Soon et al. (2001): a pair classifier, and the closest candidate first."""
