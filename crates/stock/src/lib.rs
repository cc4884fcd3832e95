//! Tronie's stock figures, modelled in code.
