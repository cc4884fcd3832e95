//! Tronie's skeletons, skinning, face controls and recipes.
