//! Tronie builds characters from a text file, makes their faces act and draws them.
