mod models;
mod pictures;
mod scripts;
mod tables;
