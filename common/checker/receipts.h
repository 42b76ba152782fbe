// A receipt records that a checker found one shard of one text to hold. It names the claim, and the
// checker's source and the text by SHA-256. The claim is proved once every shard has a receipt.
#pragma once

#include <filesystem>
#include <string>

#include "common/checker/settings.h"

namespace sprouts::checker {

std::filesystem::path receipt_path(const std::string& folder, const Settings& settings);
// Makes the folder, and removes the shard's earlier receipt.
void withdraw_receipt(const std::string& folder, const Settings& settings);
void write_receipt(const std::string& folder, const Settings& settings, const Summary& summary);

// Throws unless, for some N, the folder holds all N receipts for this text. Returns that N.
LineNumber combine_receipts(const std::string& folder, const Summary& summary);

// Leaves the verdict on a whole proof in CERTIFICATE.checked, or in a folder's manifest.checked,
// where the solver's ledger finds it. It replaces only a verdict, and gives up in silence.
void leave_verdict(const std::string& certificate, const Summary& summary);

// Results that share segments need each verified only once, by itself. Its links are no part of
// that.
bool has_segment_receipt(const std::string& folder, const std::string& sha256, bool misere);
void write_segment_receipt(const std::string& folder, const std::string& sha256, bool misere);

}  // namespace sprouts::checker
