"""The system of Uryupina (2006) and her baseline, the system of Soon et al. (2001).

Both classify pairs of markables, and link each markable to the closest candidate that the classifier accepts.
"""
