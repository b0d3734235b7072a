"""The Proofread job: one contract, with its findings, its outline and its terms."""
